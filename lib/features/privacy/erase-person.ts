import { RequestError } from "@/lib/core/errors";
import { parseRequest } from "@/lib/core/parse";
import { engine } from "@/lib/engine/handle";
import { select } from "@/lib/features/executions/selection";
import { forgetLocalCopy } from "@/lib/files/stored/local-copy";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import { forgetSpender } from "@/lib/projects/spending/ledger";
import { otherRuns, ownRuns, withCopies } from "./find-runs";
import { listTables, ownedBy } from "./owned-rows";
import { findIdentities, type Person } from "./person";
import { eraseTests, testsOf } from "./saved-tests";
import { erasureQuerySchema, personQuerySchema, type Holdings } from "./views";

export async function getHoldings(
  actor: Actor,
  projectId: string,
  userId: string,
  query: unknown,
): Promise<Holdings> {
  await authorizeProject(actor, projectId, "admin");
  const { user_kind } = parseRequest(personQuerySchema, query);
  return holdingsOf(await findIdentities(projectId, userId, user_kind));
}

async function holdingsOf(identities: [Person, ...Person[]]): Promise<Holdings> {
  const [person] = identities;
  const { projectId } = person;
  const own = (await Promise.all(identities.map(ownRuns))).flat();
  const others = await otherRuns(person, own);
  const unfinished = await select(
    (bind) => `SELECT DISTINCT root_id FROM executions
               WHERE root_id = ANY(${bind(others)}) AND finished_at IS NULL`,
  );
  const where = {
    projectId,
    OR: identities.map(({ kind, id }) => ({ userKind: kind, userId: id })),
  };
  const subject = { in: identities.map((it) => it.subject) };
  return {
    runs: own.length,
    other_runs: others.length,
    other_runs_unfinished: unfinished.length,
    conversations: await prisma().conversation.count({ where }),
    files: await prisma().file.count({ where }),
    memories: await prisma().memory.count({ where }),
    tests: (await Promise.all(identities.map(testsOf))).flat().length,
    store_entries: await prisma().storeEntry.count({ where: { projectId, subject } }),
  };
}

/** A membership stays. If it is cut short, asking again finishes it. */
export async function erasePerson(
  actor: Actor,
  projectId: string,
  userId: string,
  query: unknown,
): Promise<void> {
  await authorizeProject(actor, projectId, "admin");
  const { user_kind, force } = parseRequest(erasureQuerySchema, query);
  const identities = await findIdentities(projectId, userId, user_kind);
  const holdings = await holdingsOf(identities);
  if (holdings.other_runs_unfinished > 0 && force !== "true") {
    const message = `Their words are in runs that are not theirs and have not finished (${holdings.other_runs_unfinished}). Wait for those, or set force to cancel and delete them.`;
    throw new RequestError(409, "in_use", message);
  }
  for (const identity of identities) {
    await eraseTests(identity);
    // The second round takes what began during the first, such as the report of a failure.
    await eraseRows(identity);
    await eraseRows(identity);
    await forgetSpender(projectId, identity);
  }
  const [person] = identities;
  await eraseAccountTraces(person);
  const subject = { id: person.id, name: person.name };
  const details = { user_kind: person.kind, ...holdings };
  await recordChange(actor, { projectId, action: "person.erased", subject, details });
}

async function eraseAccountTraces({ projectId, kind, id, email }: Person): Promise<void> {
  if (!email) return;
  // A mail that started no run is noted with its subject and sender.
  await prisma().trigger.updateMany({
    where: { workflow: { projectId }, skipReason: { contains: email, mode: "insensitive" } },
    data: { skippedAt: null, skipReason: null },
  });
  // The account is the instance's, and what another project holds of them is found by it.
  const theirs = { where: { userKind: kind, userId: id }, select: { id: true } };
  const { execution, conversation, file, memory } = prisma();
  const elsewhere = await Promise.all([
    ...[execution.findFirst(theirs), conversation.findFirst(theirs)],
    ...[file.findFirst(theirs), memory.findFirst(theirs)],
  ]);
  if (elsewhere.some(Boolean)) return;
  await prisma().user.deleteMany({
    where: { id, instanceAdmin: false, memberships: { none: {} } },
  });
}

/** Runs go before memory and files, which a run that is still going could write anew. */
async function eraseRows(person: Person): Promise<void> {
  const own = await ownRuns(person);
  const roots = await withCopies([...own, ...(await otherRuns(person, own))]);
  await engine().eraseRuns(roots, { withUploads: true });
  const where = { projectId: person.projectId, userKind: person.kind, userId: person.id };
  const files = await prisma().file.findMany({ where, select: { id: true } });
  for (const { name, columns } of await listTables()) {
    const owned = name !== "executions" && ownedBy(person, columns);
    if (owned) await select((bind) => `DELETE FROM ${name} WHERE ${owned(bind)}`);
  }
  for (const { id } of files) await forgetLocalCopy(id);
}
