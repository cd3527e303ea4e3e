import type { z } from "zod";
import { invalid, type RequestError } from "@/lib/core/errors";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { database, prisma } from "@/lib/platform/db/client";
import { settings } from "@/lib/platform/settings/settings";
import { loadCatalog } from "../catalog";
import { currentMonth } from "./ledger";
import { spentWhere } from "./reached-cap";
import { capAmountSchema, capScopeSchema, type Cap, type Spending } from "./views";

export const setCapSchema = closedObject({
  scope: capScopeSchema.exclude(["anonymous"]),
  subject: plainText(200)
    .min(1)
    .nullish()
    .describe("The id of the member, external user or key. The other scopes have none."),
  amount: capAmountSchema.nullable().describe("Null removes the cap."),
});
export type CapRequest = z.infer<typeof setCapSchema>;

const WHOLE: Record<string, string> = { project: "The whole project", each_user: "Each user" };

const CAPS = `
  SELECT c.scope, nullif(c.subject, '') AS subject, c.amount,
    coalesce(u.name, k.name, 'Anonymous visitors of ' || w.name, c.subject) AS name,
    CASE c.scope
      WHEN 'project' THEN ${spentWhere("true")}
      WHEN 'key' THEN ${spentWhere("s.key_id = c.subject")}
      WHEN 'each_user' THEN coalesce((
        SELECT sum(cost) FROM spending
        WHERE project_id = $1 AND month = $2 AND payer_kind IN ('member', 'external')
          AND (payer_kind, payer_id) NOT IN (SELECT scope, subject FROM spending_caps WHERE project_id = $1)
        GROUP BY payer_kind, payer_id ORDER BY 1 DESC LIMIT 1), 0)
      ELSE ${spentWhere("s.payer_kind = c.scope AND s.payer_id = c.subject")} END AS spent
  FROM spending_caps c
  LEFT JOIN users u ON c.scope = 'member' AND u.id = c.subject
  LEFT JOIN api_keys k ON k.id = c.key_id
  LEFT JOIN workflows w ON w.id = c.embed_id
  WHERE c.project_id = $1 ORDER BY array_position($3, c.scope), name, c.subject`;

export async function getSpending(actor: Actor, projectId: string): Promise<Spending> {
  await authorizeProject(actor, projectId, "admin");
  const month = currentMonth();
  const [{ rows }, total, unpriced] = await Promise.all([
    database().pool.query<Cap>(CAPS, [projectId, month, capScopeSchema.options]),
    prisma().spending.aggregate({ where: { projectId, month }, _sum: { cost: true } }),
    unpricedConnections(projectId),
  ]);
  const caps = rows.map((cap) => ({ ...cap, name: WHOLE[cap.scope] ?? cap.name }));
  return { month, spent: total._sum.cost ?? 0, caps, unpriced };
}

/** The names of the models whose cost no cap can count. */
export async function unpricedConnections(projectId: string): Promise<string[]> {
  const { unpriced, connectionKeys } = await loadCatalog(projectId);
  if (connectionKeys.size === 0 && settings().openai) return ["the OPENAI_ variables"];
  return [...new Set(unpriced.values())].sort();
}

/** It holds from the next model request on, in runs that are under way too. */
export async function setCap(actor: Actor, projectId: string, body: unknown): Promise<Spending> {
  await authorizeProject(actor, projectId, "admin");
  const request = parseRequest(setCapSchema, body);
  const { scope, amount } = request;
  const where = { projectId, scope, subject: request.subject ?? "" };
  const name = await nameOf(projectId, request);
  if (name === undefined && amount !== null)
    throw badSubject(`must be the id of a ${scope} of this project`);
  const subject = { id: where.subject || projectId, name: name ?? where.subject };
  await prisma().$transaction(async (transaction) => {
    if (amount === null) {
      const { count } = await transaction.spendingCap.deleteMany({ where });
      if (count === 0) return;
    } else {
      await transaction.spendingCap.upsert({
        where: { projectId_scope_subject: where },
        create: { ...where, amount, keyId: scope === "key" ? where.subject : null },
        update: { amount },
      });
    }
    const action = amount === null ? "spending_cap.removed" : "spending_cap.set";
    const details = { scope, amount };
    await recordChange(actor, { projectId, action, subject, details }, transaction);
  });
  return getSpending(actor, projectId);
}

async function nameOf(
  projectId: string,
  { scope, subject: id }: CapRequest,
): Promise<string | undefined> {
  if (scope in WHOLE) {
    if (id) throw badSubject(`must be left out for the scope ${scope}`);
    return WHOLE[scope];
  }
  if (!id) throw badSubject("is required");
  if (scope === "external") return id;
  if (scope === "key") return (await prisma().apiKey.findFirst({ where: { id, projectId } }))?.name;
  const belongs = [{ instanceAdmin: true }, { memberships: { some: { projectId } } }];
  return (await prisma().user.findFirst({ where: { id, OR: belongs } }))?.name;
}

function badSubject(fault: string): RequestError {
  const message = `subject ${fault}.`;
  const problem = { code: "invalid_value", message, node_id: null, path: "subject" };
  return invalid("invalid_request", "The request is not valid", [problem]);
}
