// The embeddings of a roster's workflows. Each is stored under its text and its model.
import { createHash } from "node:crypto";
import type { Embedder } from "@/lib/ai/models/embedding/embedder";
import { packVector, unitVector, VectorIndex } from "@/lib/ai/search/vector-index";
import { StepError } from "@/lib/core/errors";
import type { Analysis } from "@/lib/core/workflow/analyze";
import { prisma } from "@/lib/platform/db/client";

export interface WorkflowVectors {
  /** Takes a request's vector, and gives its cosine with each allowed workflow. */
  score: (request: Float32Array, allowed: Uint8Array) => Float32Array;
  /** The model tells these workflows well apart, which one that does not know their language cannot. */
  isSpread: boolean;
}

const WORKFLOWS_AT_ONCE = 32;
const MOST_EXAMPLES_EMBEDDED = 10;
/** Measured with MiniLM: below 0.11 in English, and above 0.35 in languages that it does not know. */
const SPREAD_COSINE = 0.2;

/** Makes those that are missing, so it may take long. What it has made outlasts a failure. */
export async function loadVectors(
  projectId: string,
  workflows: (Analysis | undefined)[],
  embedder: Embedder,
  dimensions: number,
): Promise<WorkflowVectors> {
  const wanted = new Map<string, string[]>();
  const keys = workflows.map((workflow) => {
    if (!workflow) return "";
    const texts = textsOf(workflow);
    const made = JSON.stringify([embedder.identity, dimensions, texts]);
    const key = createHash("sha256").update(made).digest("base64url");
    wanted.set(key, texts);
    return key;
  });
  const { capabilityVector: table } = prisma();
  const rows = await table.findMany({ where: { projectId } });
  const vectors = new Map<string, Uint8Array>(rows.map(({ key, vector }) => [key, vector]));
  const missing = [...wanted].filter(([key]) => !vectors.has(key));
  for (let start = 0; start < missing.length; start += WORKFLOWS_AT_ONCE) {
    const made = await embedAll(
      missing.slice(start, start + WORKFLOWS_AT_ONCE),
      embedder,
      dimensions,
    );
    const data = made.map(([key, vector]) => ({ projectId, key, vector: Buffer.from(vector) }));
    await table.createMany({ data, skipDuplicates: true });
    for (const [key, vector] of made) vectors.set(key, vector);
  }
  const outdated = rows.map(({ key }) => key).filter((key) => !wanted.has(key));
  if (outdated.length > 0) await table.deleteMany({ where: { projectId, key: { in: outdated } } });
  return centred(
    keys.map((key) => vectors.get(key)),
    dimensions,
  );
}

function textsOf({ name, description, examples }: Analysis): string[] {
  const title = name.replace(/[_.-]+|(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  return [`${title}: ${description}`, ...examples.slice(0, MOST_EXAMPLES_EMBEDDED)];
}

/** A workflow's vector is the mean of its texts', which finds more than the nearest of them does. */
async function embedAll(
  workflows: [key: string, texts: string[]][],
  embedder: Embedder,
  dimensions: number,
): Promise<[string, Uint8Array][]> {
  // No one request may stop this, since others wait for it too.
  const { signal } = new AbortController();
  const vectors = await embedder.embed(
    workflows.flatMap(([, texts]) => texts),
    signal,
  );
  if (vectors.some(({ length }) => length !== dimensions)) {
    throw new StepError("model_error", `"${embedder.name}" gave vectors of different lengths.`);
  }
  return workflows.map(([key, texts]) => [
    key,
    packVector(meanOf(vectors.splice(0, texts.length), dimensions)),
  ]);
}

/** Takes away what all the workflows have in common, so that only their differences count. */
function centred(stored: (Uint8Array | undefined)[], dimensions: number): WorkflowVectors {
  const vectors = stored.map(
    (bytes) => bytes && unitVector(new Float32Array(new Int8Array(bytes))),
  );
  const centre = meanOf(
    vectors.filter((vector) => vector !== undefined),
    dimensions,
  );
  const shifted = (vector: Float32Array): Float32Array =>
    vector.map((value, at) => value - (centre[at] ?? 0));
  const index = new VectorIndex(dimensions);
  for (const [position, vector] of vectors.entries()) {
    if (vector) index.set(position, packVector(shifted(vector)));
  }
  return {
    score: (request, allowed) => index.score(unitVector(shifted(request)), stored.length, allowed),
    isSpread: Math.hypot(...centre) ** 2 < SPREAD_COSINE,
  };
}

function meanOf(vectors: Float32Array[], dimensions: number): Float32Array {
  const mean = new Float32Array(dimensions);
  for (const vector of vectors) {
    for (let at = 0; at < dimensions; at++)
      mean[at] = (mean[at] ?? 0) + (vector[at] ?? 0) / vectors.length;
  }
  return mean;
}
