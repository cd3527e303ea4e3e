// What workflows keep between runs, as builders see and change it.
import { notFound, RequestError } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import type { Page } from "@/lib/core/page";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import { createdBefore, cursorKeys, cursorPage } from "@/lib/platform/db/cursor";
import type { StoreEntry } from "@/lib/platform/db/generated/client";
import {
  storeInputSchema,
  storeKeySchema,
  storeValueSchema,
  type StoreEntryView,
} from "./store-schema";

export const filterSchema = closedObject({
  /** A part of the key, in any case. */
  search: plainText(300).optional(),
  ...cursorKeys,
});

/** Makes the key if it is new. With no `value`, it keeps the one that it has. Checks nobody's rights. */
export function writeEntry(
  projectId: string,
  key: string,
  value?: Json,
  subject: string | null = null,
  client: Transaction = prisma(),
): Promise<StoreEntry> {
  const update = {
    ...(value !== undefined && { value: JSON.stringify(value), subject }),
    updatedAt: new Date(),
  };
  const where = { projectId_key: { projectId, key } };
  return client.storeEntry.upsert({ where, update, create: { projectId, key, ...update } });
}

async function toViews(rows: StoreEntry[]): Promise<StoreEntryView[]> {
  const where = { entryId: { in: rows.map(({ id }) => id) } };
  const counts = await prisma().seenItem.groupBy({ by: ["entryId"], where, _count: true });
  return rows.map(({ id, key, value, createdAt, updatedAt }) => ({
    id,
    key,
    value: JSON.parse(value ?? "null") as Json,
    seen: counts.find(({ entryId }) => entryId === id)?._count ?? 0,
    created_at: createdAt.toISOString(),
    updated_at: updatedAt.toISOString(),
  }));
}

/** Newest first. */
export async function listEntries(
  actor: Actor,
  projectId: string,
  query: Record<string, string>,
): Promise<Page<StoreEntryView>> {
  await authorizeProject(actor, projectId, "builder");
  const { search, cursor, limit } = parseRequest(filterSchema, query);
  const contains = search?.replace(/[\\%_]/g, "\\$&");
  const rows = await prisma().storeEntry.findMany({
    where: { projectId, key: { contains, mode: "insensitive" }, ...createdBefore(cursor) },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return cursorPage(await toViews(rows), limit, (entry) => entry.created_at);
}

export async function getEntry(
  actor: Actor,
  projectId: string,
  key: string,
): Promise<StoreEntryView> {
  await authorizeProject(actor, projectId, "builder");
  const isPossible = storeKeySchema.safeParse(key).success;
  const rows = isPossible ? await prisma().storeEntry.findMany({ where: { projectId, key } }) : [];
  const [entry] = await toViews(rows);
  if (!entry) throw notFound("key");
  return entry;
}

/** Makes the key if the project does not have it. With `isNew`, one that it has is refused. */
export async function setEntry(
  actor: Actor,
  projectId: string,
  key: string,
  body: unknown,
  { isNew = false } = {},
): Promise<StoreEntryView> {
  await authorizeProject(actor, projectId, "builder");
  const { value } = parseRequest(storeInputSchema, {
    ...parseRequest(storeValueSchema, body),
    key,
  });
  await prisma().$transaction(async (transaction) => {
    if (isNew && (await transaction.storeEntry.count({ where: { projectId, key } }))) {
      const message = `The store already has the key "${key}".`;
      const problem = { code: "duplicate_name", message, node_id: null, path: "key" };
      throw new RequestError(409, "duplicate_name", message, [problem]);
    }
    const subject = {
      id: (await writeEntry(projectId, key, value, null, transaction)).id,
      name: key,
    };
    await recordChange(actor, { projectId, action: "store_key.set", subject }, transaction);
  });
  return getEntry(actor, projectId, key);
}

/** With the items that were seen under it. */
export async function deleteEntry(actor: Actor, projectId: string, key: string): Promise<void> {
  const { id } = await getEntry(actor, projectId, key);
  await prisma().$transaction(async (transaction) => {
    await transaction.storeEntry.deleteMany({ where: { id } });
    const subject = { id, name: key };
    await recordChange(actor, { projectId, action: "store_key.deleted", subject }, transaction);
  });
}
