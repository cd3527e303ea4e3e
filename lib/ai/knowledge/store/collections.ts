import { notFound, RequestError } from "@/lib/core/errors";
import { groupsSchema } from "@/lib/core/groups";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { isDuplicate, prisma, type Transaction } from "@/lib/platform/db/client";
import type { Collection } from "@/lib/platform/db/generated/client";
import { refuseBreakingRename, refuseIfInUse } from "@/lib/projects/in-use";
import { changeProject } from "@/lib/projects/revision";
import type { CollectionView } from "../views";
import { authorizeCollection } from "./access";
import { awaitedModel, statusOf } from "./status";

export const newCollectionSchema = closedObject({
  name: plainText(100).trim().min(1),
  description: plainText(1000).trim().optional(),
  groups: groupsSchema.optional(),
});
export const collectionChangeSchema = newCollectionSchema.partial();

export async function collectionView(row: Collection): Promise<CollectionView> {
  const { id, name, description, groups } = row;
  const model = await awaitedModel(row);
  const counts = await prisma().knowledgeDocument.groupBy({
    by: ["status", "vectorModel"],
    where: { collectionId: id },
    _count: true,
    _sum: { passageCount: true },
  });
  const documents = { ready: 0, indexing: 0, failed: 0 };
  for (const group of counts) documents[statusOf(group, model)] += group._count;
  return {
    id,
    project_id: row.projectId,
    name,
    description,
    groups,
    documents,
    passages: counts.reduce((sum, { _sum }) => sum + (_sum.passageCount ?? 0), 0),
    vectors_error: row.vectorsError,
    created_at: row.createdAt.toISOString(),
  };
}

export async function listCollections(actor: Actor, projectId: string): Promise<CollectionView[]> {
  await authorizeProject(actor, projectId, "builder");
  const rows = await prisma().collection.findMany({
    where: { projectId },
    orderBy: { name: "asc" },
  });
  return Promise.all(rows.map(collectionView));
}

export async function getCollection(actor: Actor, id: string): Promise<CollectionView> {
  return collectionView((await authorizeCollection(actor, id, "builder")).collection);
}

export async function createCollection(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<CollectionView> {
  await authorizeProject(actor, projectId, "builder");
  const data = { projectId, ...parseRequest(newCollectionSchema, body) };
  const row = await audited(actor, projectId, "created", (transaction) =>
    transaction.collection.create({ data }),
  );
  return collectionView(row);
}

export async function updateCollection(
  actor: Actor,
  id: string,
  body: unknown,
): Promise<CollectionView> {
  const { projectId, name } = (await authorizeCollection(actor, id, "builder")).collection;
  const data = parseRequest(collectionChangeSchema, body);
  const row = await audited(actor, projectId, "updated", async (transaction) => {
    if ((data.name ?? name) !== name)
      await refuseBreakingRename(transaction, { projectId, kind: "collection", name });
    const [updated] = await transaction.collection.updateManyAndReturn({
      where: { id },
      data: { id, ...data },
    });
    if (!updated) throw notFound("collection");
    return updated;
  });
  return collectionView(row);
}

export async function deleteCollection(actor: Actor, id: string, force = false): Promise<void> {
  const { collection } = await authorizeCollection(actor, id, "builder");
  const { projectId, name } = collection;
  await audited(actor, projectId, "deleted", async (transaction) => {
    if (!force) await refuseIfInUse(transaction, { projectId, kind: "collection", id, name });
    await transaction.collection.deleteMany({ where: { id } });
    return collection;
  });
}

async function audited(
  actor: Actor,
  projectId: string,
  verb: string,
  write: (transaction: Transaction) => Promise<Collection>,
): Promise<Collection> {
  const change = async (transaction: Transaction): Promise<Collection> => {
    const row = await write(transaction);
    const entry = { projectId, subject: row, details: { groups: row.groups } };
    await recordChange(actor, { ...entry, action: `collection.${verb}` }, transaction);
    return row;
  };
  try {
    return await changeProject(projectId, change);
  } catch (error) {
    if (!isDuplicate(error)) throw error;
    throw new RequestError(409, "name_taken", "This project has a collection of that name.");
  }
}
