import { openEmbedder, type Embedder } from "@/lib/ai/models/embedding/embedder";
import { packVector } from "@/lib/ai/search/vector-index";
import { failureOf } from "@/lib/core/errors";
import { storableText } from "@/lib/core/json";
import { database, prisma } from "@/lib/platform/db/client";
import { changeCollection } from "../store/change";
import { leaseEnd, whileRenewing } from "./lease";

const AT_ONCE = 64;
const PAUSE_AFTER_FAILURE_MS = 30_000;

const DUE = `SELECT id, project_id AS "projectId", vectors_error AS error FROM collections c
  WHERE coalesce(vectors_due_at < $1, true) AND (vectors_error IS NOT NULL OR EXISTS (
    SELECT FROM connections WHERE project_id = c.project_id AND kind = 'embedding' AND is_default))`;

/** Unlike `<>`, this can use the index. */
const LACKING = `SELECT id FROM knowledge_documents
  WHERE collection_id = $1 AND status = 'ready' AND (vector_model < $2 OR vector_model > $2)`;

const STORE = `UPDATE passages p SET vector = made.vector, vector_model = $1
  FROM unnest($2::text[], $3::int[], $4::int[], $5::bytea[]) AS made(id, position, edition, vector)
  WHERE (p.document_id, p.position, p.edition) = (made.id, made.position, made.edition)`;

interface Unembedded {
  id: string;
  position: number;
  edition: number;
  headings: string[];
  text: string;
}

/** Embeds one batch of each collection that lacks vectors. False if there was nothing to do. */
export async function embedNextBatches(signal: AbortSignal): Promise<boolean> {
  type Due = { id: string; projectId: string; error: string | null };
  const { rows } = await database().pool.query<Due>(DUE, [new Date()]);
  let hasWorked = false;
  for (const { id, projectId, error } of rows) {
    const embedder = await openEmbedder(projectId);
    const documents = embedder ? await nextDocuments(id, embedder.identity) : [];
    if (embedder && documents.length > 0)
      hasWorked = (await embedBatch(id, documents, embedder, signal)) || hasWorked;
    else if (error)
      await prisma().collection.updateMany({ where: { id }, data: { vectorsError: null } });
  }
  return hasWorked;
}

/** Those that were in a failed batch go last and alone, so that one which the model refuses stops no other. */
async function nextDocuments(collectionId: string, model: string): Promise<string[]> {
  for (const choice of [`AND attempts = 0 LIMIT ${AT_ONCE}`, "ORDER BY attempts LIMIT 1"]) {
    const text = `${LACKING} ${choice}`;
    const { rows } = await database().pool.query<{ id: string }>(text, [collectionId, model]);
    if (rows.length > 0) return rows.map(({ id }) => id);
  }
  return [];
}

async function embedBatch(
  id: string,
  documents: string[],
  embedder: Embedder,
  signal: AbortSignal,
): Promise<boolean> {
  const { collection, knowledgeDocument } = prisma();
  const isFree = { id, OR: [{ vectorsDueAt: null }, { vectorsDueAt: { lt: new Date() } }] };
  const claimed = await collection.updateMany({
    where: isFree,
    data: { vectorsDueAt: leaseEnd() },
  });
  if (claimed.count === 0) return false;
  const setDue = (vectorsDueAt: Date | null, vectorsError?: string | null): Promise<unknown> =>
    collection.updateMany({ where: { id }, data: { vectorsDueAt, vectorsError } });
  try {
    await whileRenewing(setDue, () => embedPassages(documents, embedder, signal));
    await markEmbedded(id, documents, embedder.identity);
    await setDue(null, null);
    return true;
  } catch (error) {
    if (signal.aborted) return setDue(null).then(() => false);
    const { message } = failureOf(error);
    const where = { id: { in: documents }, status: "ready" };
    await knowledgeDocument.updateMany({ where, data: { attempts: { increment: 1 } } });
    await setDue(new Date(Date.now() + PAUSE_AFTER_FAILURE_MS), storableText(message));
    return false;
  }
}

async function embedPassages(
  ids: string[],
  embedder: Embedder,
  signal: AbortSignal,
): Promise<void> {
  const { pool } = database();
  const { rows } = await pool.query<Unembedded>(
    `SELECT document_id AS id, position, edition, headings, text FROM passages
     WHERE document_id = ANY($1) AND vector_model <> $2 LIMIT ${AT_ONCE}`,
    [ids, embedder.identity],
  );
  const texts = rows.map(({ headings, text }) => [...headings, text].join("\n"));
  const vectors = await embedder.embed(texts, signal);
  await pool.query(STORE, [
    embedder.identity,
    ...(["id", "position", "edition"] as const).map((key) => rows.map((row) => row[key])),
    vectors.map((vector) => Buffer.from(packVector(vector))),
  ]);
}

function markEmbedded(collectionId: string, ids: string[], model: string): Promise<unknown> {
  return changeCollection(
    collectionId,
    (transaction, { revision }) => transaction.$executeRaw`
      UPDATE knowledge_documents d SET vector_model = ${model}, revision = ${revision}, attempts = 0
      WHERE id = ANY(${ids}) AND status = 'ready'
        AND NOT EXISTS (SELECT FROM passages WHERE document_id = d.id AND vector_model <> ${model})`,
  );
}
