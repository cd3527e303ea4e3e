// Nothing here checks who is asking.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { RequestError } from "@/lib/core/errors";
import { groupsSchema } from "@/lib/core/groups";
import { MEGABYTE } from "@/lib/core/limits";
import { closedObject, plainText } from "@/lib/core/parse";
import { mediaTypeOf } from "@/lib/files/formats/media-type";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { KnowledgeDocument } from "@/lib/platform/db/generated/client";
import { MOST_PASSAGES, PROJECT_FULL } from "../limits";
import type { AddedDocument } from "../views";
import {
  changeCollection,
  indexingWanted,
  passagesInProject,
  removePassages,
  type LockedCollection,
} from "./change";

/** One spelling on every system, so that the same file is the same document. */
export function normalPath(path: string): string {
  const parts = path.normalize("NFC").split(/[\\/]/);
  return parts.filter((part) => part !== "" && part !== ".").join("/");
}

const isWebAddress = (url: string): boolean => /^https?:\/\//i.test(url) && URL.canParse(url);

/** What is left out stays as it was, so that replacing a document never opens it to more people. */
export const placeSchema = closedObject({
  path: plainText(500).overwrite(normalPath).min(1),
  url: plainText(2000).refine(isWebAddress, "must be an http or https address").nullish(),
  groups: groupsSchema.optional(),
});

export type NewDocument = z.infer<typeof placeSchema> & {
  declaredType: string;
  bytes: Uint8Array<ArrayBuffer>;
};

interface Put {
  document: KnowledgeDocument;
  change: AddedDocument["change"];
}

/** Sends a document back to the indexer, and takes it from any process that is reading it. */
export const QUEUED = { status: "indexing", attempts: 0, claim: null, claimedUntil: null };

export async function putDocument(collectionId: string, given: NewDocument): Promise<Put> {
  const put = await changeCollection(collectionId, (transaction, collection) =>
    writeDocument(transaction, collection, given),
  );
  if (put.change !== "unchanged") indexingWanted.emit("work");
  return put;
}

export async function writeDocument(
  transaction: Transaction,
  { id: collectionId, projectId, revision }: LockedCollection,
  { path, url, groups, declaredType, bytes }: NewDocument,
): Promise<Put> {
  const documents = transaction.knowledgeDocument;
  const sha256 = Buffer.from(await crypto.subtle.digest("SHA-256", bytes)).toString("hex");
  const where = { collectionId_path: { collectionId, path } };
  const old = await documents.findUnique({ where });
  const isRegrouped = groups !== undefined && !isDeepStrictEqual(groups, old?.groups);
  if (old?.sha256 === sha256) {
    const isSame = !isRegrouped && (url === undefined || url === old.url);
    const document = isSame
      ? old
      : await documents.update({ where, data: { url, groups, revision } });
    return { document, change: "unchanged" };
  }
  if (!old && (await passagesInProject(transaction, projectId)) >= MOST_PASSAGES)
    throw new RequestError(413, PROJECT_FULL.code, PROJECT_FULL.message);

  const file = { sha256, size: bytes.length, mediaType: mediaTypeOf(path, declaredType, bytes) };
  const data = { ...file, ...QUEUED, url, groups, revision, updatedAt: new Date() };
  // The old passages are found until the new ones take their place, but never under other groups.
  if (old && isRegrouped) await removePassages(transaction, old);
  const emptied = isRegrouped && { passageCount: 0, edition: revision };
  const document = old
    ? await documents.update({ where, data: { ...data, ...emptied, chunks: { deleteMany: {} } } })
    : await documents.create({ data: { ...data, collectionId, path } });
  for (let position = 0; position * MEGABYTE < bytes.length; position++) {
    const chunk = bytes.subarray(position * MEGABYTE, (position + 1) * MEGABYTE);
    await transaction.documentChunk.createMany({
      data: { documentId: document.id, position, bytes: chunk },
    });
  }
  return { document, change: old ? "replaced" : "added" };
}

/** The document once its words are indexed or it has failed, or else as it is when the signal aborts. */
export async function whenRead(
  document: KnowledgeDocument,
  signal: AbortSignal,
): Promise<KnowledgeDocument> {
  let latest = document;
  for (let pause = 10; latest.status === "indexing" && !signal.aborted; pause *= 1.5) {
    await sleep(Math.min(pause, 500));
    const row = await prisma().knowledgeDocument.findUnique({ where: { id: document.id } });
    if (!row) break;
    latest = row;
  }
  return latest;
}
