import { notFound } from "@/lib/core/errors";
import type { Actor, Role } from "@/lib/platform/access/actor";
import { authorize, isPossibleId, keptToWorkflows } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import type { Collection, KnowledgeDocument } from "@/lib/platform/db/generated/client";

export type DocumentRow = KnowledgeDocument & { collection: Collection };

async function roleFor(
  actor: Actor,
  projectId: string,
  needed: Role,
  thing: string,
): Promise<Role> {
  const role = await authorize(actor, projectId, needed, thing);
  if (actor.kind === "key" && actor.workflows) throw keptToWorkflows();
  return role;
}

export async function authorizeCollection(
  actor: Actor,
  id: string,
  needed: Role,
): Promise<{ collection: Collection; role: Role }> {
  const collection = isPossibleId(id) && (await prisma().collection.findUnique({ where: { id } }));
  if (!collection) throw notFound("collection");
  return { collection, role: await roleFor(actor, collection.projectId, needed, "collection") };
}

export async function authorizeDocument(
  actor: Actor,
  id: string,
  needed: Role,
): Promise<{ document: DocumentRow; role: Role }> {
  const query = { where: { id }, include: { collection: true } };
  const document = isPossibleId(id) && (await prisma().knowledgeDocument.findUnique(query));
  if (!document) throw notFound("document");
  return {
    document,
    role: await roleFor(actor, document.collection.projectId, needed, "document"),
  };
}
