import { randomUUID } from "node:crypto";
import PQueue from "p-queue";
import { messageOf, RequestError, StepError, type Warning } from "@/lib/core/errors";
import { formatOf } from "@/lib/files/formats/formats";
import { oleKindOf } from "@/lib/files/formats/office-container";
import { emptyFile, oleRefusal, unsupportedFile } from "@/lib/files/reading/refusals";
import { withScans } from "@/lib/files/reading/with-scans";
import { DOCUMENT_BOUNDS, explainedFailure } from "@/lib/files/stored/read";
import { database, prisma } from "@/lib/platform/db/client";
import { isPassingFault } from "@/lib/platform/db/outage";
import { offload } from "@/lib/platform/offload/offload";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import type { CutDocument } from "../cutting/cut-document";
import { changeCollection } from "../store/change";
import { leaseEnd, whileRenewing } from "./lease";
import { storePassages } from "./store-passages";

interface Claimed {
  id: string;
  claim: string;
  collectionId: string;
  projectId: string;
  path: string;
  mediaType: string;
  size: number;
  attempts: number;
}

const MOST_ATTEMPTS = 4;
const MOST_SCANNED_PAGES = 200;
const INTERRUPTED: Warning = {
  code: "indexing_interrupted",
  message: `Indexing it was interrupted ${MOST_ATTEMPTS} times. Retry it, or split it into smaller files.`,
};

const CLAIM = `
  UPDATE knowledge_documents d SET claim = $1, claimed_until = $2, attempts = attempts + 1
  FROM collections c WHERE c.id = d.collection_id AND d.id = (
    SELECT id FROM knowledge_documents
    WHERE status = 'indexing' AND (claimed_until IS NULL OR claimed_until < $3)
    ORDER BY updated_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
  RETURNING d.id, claim, collection_id AS "collectionId", project_id AS "projectId", path,
            media_type AS "mediaType", size, attempts`;

/** One job at a time, so that attachments and queries always find a process free. */
const jobs = new PQueue({ concurrency: 1 });

/** Reads and cuts the document that has waited longest. False if none is waiting. */
export async function indexNextDocument(signal: AbortSignal): Promise<boolean> {
  const { rows } = await database().pool.query<Claimed>(CLAIM, [
    randomUUID(),
    leaseEnd(),
    new Date(),
  ]);
  const [claimed] = rows;
  if (!claimed) return false;
  const where = { id: claimed.id, claim: claimed.claim };
  const documents = prisma().knowledgeDocument;
  try {
    const read = await whileRenewing(
      (claimedUntil) => documents.updateMany({ where, data: { claimedUntil } }),
      () => readOrFail(claimed, signal),
    );
    await changeCollection(claimed.collectionId, async (transaction, collection) => {
      // It may have been replaced or deleted meanwhile.
      const document = await transaction.knowledgeDocument.findFirst({ where });
      if (document) await storePassages(transaction, collection, document, read);
    });
  } catch (error) {
    const isCollectionGone = error instanceof RequestError && error.status === 404;
    if (!signal.aborted && !isCollectionGone) throw error;
    await documents.updateMany({ where, data: { claimedUntil: null, attempts: { decrement: 1 } } });
  }
  return true;
}

async function readOrFail(claimed: Claimed, signal: AbortSignal): Promise<CutDocument | Warning> {
  if (claimed.attempts > MOST_ATTEMPTS) return INTERRUPTED;
  try {
    return await read(claimed, signal);
  } catch (error) {
    if (signal.aborted || isPassingFault(error)) throw error;
    if (error instanceof StepError) return explainedFailure(error);
    log().error(`Could not index the document ${claimed.id}: ${messageOf(error)}`);
    return { code: "internal_error", message: "It could not be read. The server's log says why." };
  }
}

async function read(claimed: Claimed, signal: AbortSignal): Promise<CutDocument> {
  const { projectId, path, mediaType } = claimed;
  if (claimed.size === 0) throw emptyFile();
  const bytes = await bytesOf(claimed);
  const format = formatOf(mediaType);
  if (!format) {
    const oleKind = oleKindOf(bytes);
    throw oleKind ? oleRefusal(oleKind) : unsupportedFile(mediaType);
  }
  const source = { path, format, bytes, limits: settings().limits };
  const file = { projectId, format, mediaType, bytes, mostPages: MOST_SCANNED_PAGES, signal };
  return withScans(file, (scans) =>
    jobs.add(() => offload("cutDocument", { ...source, scans }, { ...DOCUMENT_BOUNDS, signal })),
  );
}

async function bytesOf({ id, size }: Claimed): Promise<Uint8Array> {
  const bytes = Buffer.alloc(size);
  const { pool } = database();
  for (let [position, filled] = [0, 0]; filled < size; position++) {
    const { rows } = await pool.query<{ bytes: Buffer }>(
      "SELECT bytes FROM document_chunks WHERE document_id = $1 AND position = $2",
      [id, position],
    );
    if (!rows[0]) break;
    filled += rows[0].bytes.copy(bytes, filled);
  }
  return bytes;
}
