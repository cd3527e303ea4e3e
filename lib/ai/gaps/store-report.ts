import { openEmbedder } from "@/lib/ai/models/embedding/embedder";
import { packVector } from "@/lib/ai/search/vector-index";
import { messageOf } from "@/lib/core/errors";
import type { EffectContext } from "@/lib/core/node-context";
import { database } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";
import { log } from "@/lib/platform/settings/log";

export interface Report {
  /** The same when it is stored again after a crash. */
  id: string;
  need: string;
  question: string;
}

type Meaning = [vector: Uint8Array, model: string, leastCosine: number];

/** The user's answer waits for this. */
const PATIENCE_MS = 3000;
/** How far from unrelated towards identical two needs must be. */
const LIKENESS = 0.55;

export async function storeReport(
  { id, need, question }: Report,
  { run, stepId, nodeId }: EffectContext,
): Promise<void> {
  const meaning = await meaningOf(run.projectId, need).catch((error: unknown) => {
    log().warn(`A gap will be grouped by its words alone: ${messageOf(error)}`);
  });
  await throughOutage(() =>
    database().pool.query(
      `INSERT INTO gap_reports (id, project_id, execution_id, root_id, step_id, node_id, need, question,
                                vector, vector_model, least_cosine)
       SELECT $1, project_id, id, root_id, $3, $4, $5, $6, $7, $8, $9 FROM executions WHERE id = $2
       ON CONFLICT (id) DO NOTHING`,
      [id, run.id, stepId, nodeId, need, question, ...(meaning ?? [null, null, null])],
    ),
  );
}

/**
 * Models differ in the cosine that they give unrelated texts, and it is high in a language that one
 * does not know. The need's cosine with itself spelt backwards measures that.
 */
async function meaningOf(projectId: string, need: string): Promise<Meaning | undefined> {
  const embedder = await openEmbedder(projectId);
  const texts = [need, [...need].reverse().join("")];
  const [vector, nonsense] = (await embedder?.embed(texts, AbortSignal.timeout(PATIENCE_MS))) ?? [];
  if (!embedder || !vector || !nonsense) return undefined;
  const cosine = vector.reduce((sum, value, at) => sum + value * (nonsense[at] ?? 0), 0);
  const unrelated = Math.max(0, cosine);
  // Rounding alone must not make two needs alike.
  if (unrelated > 0.95) return undefined;
  const model = `${embedder.identity} ${vector.length}`;
  return [packVector(vector), model, unrelated + LIKENESS * (1 - unrelated)];
}
