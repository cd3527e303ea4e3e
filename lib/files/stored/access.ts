// Who may see and delete which files. The pages load this, so it must not reach the parsers.
import { notFound, RequestError } from "@/lib/core/errors";
import type { Page } from "@/lib/core/page";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { Actor, Role } from "@/lib/platform/access/actor";
import { authorize, authorizeProject, isPossibleId } from "@/lib/platform/access/authorize";
import { seenBy } from "@/lib/platform/access/ownership";
import { valuesSeenBy } from "@/lib/platform/access/run-access";
import { tasksOf } from "@/lib/platform/access/task-access";
import { prisma } from "@/lib/platform/db/client";
import { createdBefore, cursorKeys, cursorPage } from "@/lib/platform/db/cursor";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { FILE_COLUMNS, toFileValue } from "./find-files";
import { forgetLocalCopy } from "./local-copy";
import type { FileListItem, FileSummary } from "./views";

export const filterSchema = closedObject({
  user_id: plainText(200).optional(),
  ...cursorKeys,
});

/** An admin sees every file of the project. Others see their own, those of their tasks, and those of the runs that they may read. */
export async function visibleTo(actor: Actor, role: Role): Promise<Prisma.FileWhereInput> {
  const owner = seenBy(actor, role);
  const attached = { tasks: { some: { task: await tasksOf(actor, role) } } };
  return role === "admin"
    ? {}
    : { OR: [owner, { runs: { some: { execution: valuesSeenBy(actor, role) } } }, attached] };
}

async function roleFor(actor: Actor, id: string): Promise<Role> {
  const select = { projectId: true };
  const row = isPossibleId(id) && (await prisma().file.findUnique({ where: { id }, select }));
  if (!row) throw notFound("file");
  return authorize(actor, row.projectId, "member", "file");
}

export async function getFile(actor: Actor, id: string): Promise<FileSummary> {
  const where = { id, ...(await visibleTo(actor, await roleFor(actor, id))) };
  const row = await prisma().file.findFirst({
    where,
    select: { ...FILE_COLUMNS, createdAt: true },
  });
  if (!row) throw notFound("file");
  return { ...toFileValue(row), created_at: row.createdAt.toISOString() };
}

/** Newest first: all for an admin, and for anybody else their own. */
export async function listFiles(
  actor: Actor,
  projectId: string,
  query: Record<string, string>,
): Promise<Page<FileListItem>> {
  const role = await authorizeProject(actor, projectId, "member");
  const { user_id, cursor, limit } = parseRequest(filterSchema, query);
  const rows = await prisma().file.findMany({
    where: { projectId, userId: user_id, AND: [seenBy(actor, role), createdBefore(cursor)] },
    select: { ...FILE_COLUMNS, createdAt: true, userKind: true, userId: true, executionId: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const members = await prisma().user.findMany({
    where: { id: { in: rows.flatMap((row) => row.userId ?? []) } },
    select: { id: true, name: true },
  });
  const files = rows.map((row) => ({
    ...toFileValue(row),
    created_at: row.createdAt.toISOString(),
    user_id: row.userId,
    user_name:
      members.find(({ id }) => row.userKind === "member" && id === row.userId)?.name ?? null,
    execution_id: row.executionId,
  }));
  return cursorPage(files, limit, (file) => file.created_at);
}

export async function deleteFile(actor: Actor, id: string): Promise<void> {
  const { name } = await getFile(actor, id);
  const owned = { id, ...seenBy(actor, await roleFor(actor, id)) };
  if (!(await prisma().file.count({ where: owned })))
    throw new RequestError(403, "forbidden", "Only its owner or an admin may delete a file.");
  const unused = { runs: { none: { execution: { finishedAt: null } } } };
  const { count } = await prisma().file.deleteMany({ where: { id, ...unused } });
  if (count > 0) return forgetLocalCopy(id);
  const message = `A run is still using "${name}". Wait for it to end, or cancel it.`;
  throw new RequestError(409, "file_in_use", message);
}
