import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { notFound } from "@/lib/core/errors";
import type { Page } from "@/lib/core/page";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { receiveUpload } from "@/lib/files/stored/multipart";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { prisma } from "@/lib/platform/db/client";
import { cursorKeys, invalidCursor } from "@/lib/platform/db/cursor";
import {
  DOCUMENT_STATUSES,
  type AddedDocument,
  type CollectionView,
  type DocumentView,
} from "../views";
import { authorizeCollection, authorizeDocument } from "./access";
import { changeCollection, indexingWanted, removePassages } from "./change";
import { getCollection } from "./collections";
import { placeSchema, putDocument, QUEUED, whenRead } from "./put-document";
import { awaitedModel, documentView, withStatus } from "./status";

/** A replacement is mostly in place within this time, and its caller then never finds the old text. */
const REPLACEMENT_WAIT_MS = 10_000;

export const documentChangeSchema = placeSchema.omit({ path: true });

export const documentFilterSchema = closedObject({
  status: z.enum(DOCUMENT_STATUSES).optional(),
  q: plainText(200).optional().describe("A part of the path."),
  ...cursorKeys,
});

/** `receive` is called only once the actor is let in, so a stranger's bytes are never held. */
export async function addDocument(
  actor: Actor,
  collectionId: string,
  receive: () => ReturnType<typeof receiveUpload>,
): Promise<AddedDocument> {
  const { collection } = await authorizeCollection(actor, collectionId, "builder");
  const { name, declaredType, bytes, fields, entries } = await receive();
  const listed = entries.filter(([key]) => key === "groups").map(([, text]) => text);
  const place = parseRequest(placeSchema, {
    ...fields,
    path: fields.path || name,
    url: fields.url === "" ? null : fields.url,
    groups: listed.length > 0 ? listed.flatMap(groupsIn) : undefined,
  });
  const put = await putDocument(collectionId, { ...place, declaredType, bytes });
  const document =
    put.change === "replaced"
      ? await whenRead(put.document, AbortSignal.timeout(REPLACEMENT_WAIT_MS))
      : put.document;
  return { ...documentView(document, await awaitedModel(collection)), change: put.change };
}

/** A form holds only text: a JSON list, or names between commas. Broken JSON gives what the schema refuses. */
function groupsIn(text: string): unknown[] {
  if (!text.trim().startsWith("[")) return text.split(",").filter((name) => name.trim() !== "");
  try {
    return JSON.parse(text) as unknown[];
  } catch {
    return [null];
  }
}

/** By path. */
export async function listDocuments(
  actor: Actor,
  collectionId: string,
  query: Record<string, string>,
): Promise<Page<DocumentView>> {
  const { collection } = await authorizeCollection(actor, collectionId, "builder");
  const { status, q, cursor = "", limit } = parseRequest(documentFilterSchema, query);
  const after = Buffer.from(cursor, "base64url").toString();
  if (after.includes("\0") || cursorAt(after) !== cursor) throw invalidCursor();
  const model = await awaitedModel(collection);
  const rows = await prisma().knowledgeDocument.findMany({
    where: {
      collectionId,
      AND: [
        { path: { gt: after } },
        q ? { path: { contains: q.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } } : {},
        status ? withStatus(status, model) : {},
      ],
    },
    orderBy: { path: "asc" },
    take: limit + 1,
  });
  const data = rows.slice(0, limit).map((row) => documentView(row, model));
  return { data, next_cursor: rows.length > limit ? cursorAt(data.at(-1)?.path ?? "") : null };
}

function cursorAt(path: string): string {
  return Buffer.from(path).toString("base64url");
}

export async function getDocument(actor: Actor, id: string): Promise<DocumentView> {
  const { document } = await authorizeDocument(actor, id, "builder");
  return documentView(document, await awaitedModel(document.collection));
}

export async function updateDocument(
  actor: Actor,
  id: string,
  body: unknown,
): Promise<DocumentView> {
  const { document } = await authorizeDocument(actor, id, "builder");
  const { url, groups } = parseRequest(documentChangeSchema, body);
  await changeCollection(document.collectionId, async (transaction, { projectId, revision }) => {
    const data = { url, groups, revision };
    await transaction.knowledgeDocument.updateMany({ where: { id }, data });
    if (!groups || isDeepStrictEqual(groups, document.groups)) return;
    const entry = { projectId, subject: { id, name: document.path }, details: { groups } };
    await recordChange(actor, { ...entry, action: "document.updated" }, transaction);
  });
  return getDocument(actor, id);
}

export async function deleteDocument(actor: Actor, id: string): Promise<void> {
  const { document } = await authorizeDocument(actor, id, "builder");
  await changeCollection(document.collectionId, async (transaction) => {
    const row = await transaction.knowledgeDocument.findUnique({ where: { id } });
    if (!row) throw notFound("document");
    await removePassages(transaction, row);
    await transaction.knowledgeDocument.delete({ where: { id } });
  });
}

/** Reads it again from its stored bytes. */
export async function retryDocument(actor: Actor, id: string): Promise<DocumentView> {
  await authorizeDocument(actor, id, "builder");
  const where = { id, status: { not: "indexing" } };
  await prisma().knowledgeDocument.updateMany({ where, data: QUEUED });
  indexingWanted.emit("work");
  return getDocument(actor, id);
}

/** Every document that has failed, and the vectors if they have. */
export async function retryCollection(actor: Actor, id: string): Promise<CollectionView> {
  await authorizeCollection(actor, id, "builder");
  const failed = { collectionId: id, status: "failed" };
  await prisma().knowledgeDocument.updateMany({ where: failed, data: QUEUED });
  await prisma().collection.updateMany({
    where: { id, vectorsError: { not: null } },
    data: { vectorsError: null, vectorsDueAt: null },
  });
  indexingWanted.emit("work");
  return getCollection(actor, id);
}
