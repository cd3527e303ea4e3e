// A test that was saved from somebody's run carries their mark, in a draft and in its snapshots.
import { objectOf, type Json, type JsonObject } from "@/lib/core/json";
import { testsIn } from "@/lib/core/workflow/tests";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import { changeProject } from "@/lib/projects/revision";
import { snapshotId, storeSnapshot } from "@/lib/projects/snapshots";
import type { Person } from "./person";

const COLUMNS = { workflows: "draft", snapshots: "document" } as const;

/** One at a time, as there may be many and each may be large. */
async function* markedIn(
  client: Transaction,
  table: keyof typeof COLUMNS,
  { projectId, subject }: Person,
): AsyncGenerator<{ id: string; theirs: Json[]; without: JsonObject }> {
  const column = COLUMNS[table];
  const marked = await client.$queryRawUnsafe<{ id: string }[]>(
    `SELECT id FROM ${table} WHERE project_id = $1 AND strpos(${column}::text, $2) > 0`,
    projectId,
    subject,
  );
  const isTheirs = (test: Json): boolean => objectOf(test).person === subject;
  for (const { id } of marked) {
    const [row] = await client.$queryRawUnsafe<{ text: string }[]>(
      `SELECT ${column}::text AS text FROM ${table} WHERE id = $1 FOR NO KEY UPDATE`,
      id,
    );
    const document = JSON.parse(row?.text ?? "{}") as JsonObject;
    const theirs = testsIn(document).filter(isTheirs);
    const tests = testsIn(document).filter((test) => !isTheirs(test));
    if (theirs.length > 0) yield { id, theirs, without: { ...document, tests } };
  }
}

/** Each name once, as its draft has it if it still does. */
export async function testsOf(person: Person): Promise<Json[]> {
  const found = new Map<unknown, Json>();
  for (const table of ["snapshots", "workflows"] as const)
    for await (const { theirs } of markedIn(prisma(), table, person))
      for (const test of theirs) found.set(objectOf(test).name, test);
  return [...found.values()];
}

export async function eraseTests(person: Person): Promise<void> {
  const names = (await testsOf(person)).map((test) => String(objectOf(test).name));
  if (names.length === 0) return;
  const { projectId } = person;
  await changeProject(projectId, async (transaction) => {
    for await (const { id, without: draft } of markedIn(transaction, "workflows", person)) {
      const data = { draft, draftHash: snapshotId(projectId, draft), revision: { increment: 1 } };
      await transaction.workflow.update({ where: { id }, data });
    }
    for await (const { id, without: document } of markedIn(transaction, "snapshots", person)) {
      // Processes have the old one cached, so readers are led to a new one. Runs that are going
      // have pinned the old id, which therefore stays.
      const data = { snapshotId: await storeSnapshot(projectId, document, transaction) };
      await transaction.version.updateMany({ where: { snapshotId: id }, data });
      await transaction.execution.updateMany({ where: { projectId, snapshotId: id }, data });
      await transaction.snapshot.update({ where: { id }, data: { document } });
    }
    await eraseNames(transaction, projectId, names);
  });
}

/** A test is named after its message, and a forced publication lists those that failed as `slug: name`. */
async function eraseNames(client: Transaction, projectId: string, names: string[]): Promise<void> {
  const isTheirs = (entry: string): boolean => names.includes(entry.replace(/^.*?: /, ""));
  const versions = await client.version.findMany({
    where: { workflow: { projectId }, failedTests: { isEmpty: false } },
  });
  const erased = (entries: string[]): string[] =>
    entries.map((entry) => (isTheirs(entry) ? entry.replace(/: .*/s, ": (erased)") : entry));
  for (const { workflowId, number, failedTests } of versions) {
    const data = { failedTests: erased(failedTests) };
    await client.version.updateMany({ where: { workflowId, number }, data });
  }
  const where = { projectId, action: "workflow.published" };
  for (const entry of await client.auditEntry.findMany({ where })) {
    const details = entry.details as { failed_tests?: string[] };
    if (!details.failed_tests?.some(isTheirs)) continue;
    const data = { details: { ...details, failed_tests: erased(details.failed_tests) } };
    await client.auditEntry.update({ where: { id: entry.id }, data });
  }
}
