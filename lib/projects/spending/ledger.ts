// What has been spent in each month, and by whom.
import { randomUUID } from "node:crypto";
import { storableText } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import { isAnonymous, type RunUser } from "@/lib/core/run";
import { embeddedWorkflowOf } from "@/lib/platform/access/ownership";
import { database, prisma } from "@/lib/platform/db/client";

/** Whose spending something counts as. A part that does not apply is empty. */
export interface Payer {
  projectId: string;
  payerKind: string;
  payerId: string;
  keyId: string;
}

type Person = Pick<RunUser, "kind" | "id">;

/** The visitors of one embedded chat are one payer, since each could come back as somebody new. */
export function payerOf(
  run: Pick<RunFacts, "projectId" | "keyId" | "rehearsal"> & { user?: Person | null },
): Payer {
  const { projectId, keyId = "" } = run;
  // The user of a test or a replay did not ask for it.
  const user = run.rehearsal ? null : run.user;
  const embedded = isAnonymous(user) && embeddedWorkflowOf(keyId);
  if (embedded) return { projectId, payerKind: "anonymous", payerId: embedded, keyId };
  return { projectId, payerKind: user?.kind ?? "", payerId: storableText(user?.id ?? ""), keyId };
}

export function currentMonth(): string {
  return new Date().toISOString().slice(0, 7);
}

/** SQL that adds the `cost` of the rows of `source`. */
export function spendingStatement(
  { projectId, payerKind, payerId, keyId }: Payer,
  depth: number,
  source: string,
  bind: (value: unknown) => string,
): string {
  const place = [projectId, currentMonth(), payerKind, payerId, keyId, depth].map(bind);
  return `INSERT INTO spending (project_id, month, payer_kind, payer_id, key_id, depth, cost)
    SELECT ${place.join(", ")}, sum(cost) FROM ${source} HAVING sum(cost) > 0
    ON CONFLICT ON CONSTRAINT spending_pkey DO UPDATE SET cost = spending.cost + excluded.cost`;
}

/** For a request that is made outside any run. */
export async function addSpending(payer: Payer, cost: number): Promise<void> {
  const values: unknown[] = [cost];
  const source = "(SELECT $1::float8 AS cost) request";
  const text = spendingStatement(payer, 0, source, (value) => `$${values.push(value)}`);
  await database().pool.query(text, values);
}

export async function spendingOfUser(
  projectId: string,
  { kind, id }: Person,
): Promise<{ month: string; cost: number }[]> {
  const months = await prisma().spending.groupBy({
    by: ["month"],
    where: { projectId, payerKind: kind, payerId: id },
    _sum: { cost: true },
    orderBy: { month: "asc" },
  });
  return months.map(({ month, _sum }) => ({ month, cost: _sum.cost ?? 0 }));
}

/** What they spent still counts for the project and its keys, under no name. */
export async function forgetSpender(projectId: string, { kind, id }: Person): Promise<void> {
  await prisma().spendingCap.deleteMany({ where: { projectId, scope: kind, subject: id } });
  await prisma().spending.updateMany({
    where: { projectId, payerKind: kind, payerId: id },
    data: { payerKind: "erased", payerId: randomUUID() },
  });
}
