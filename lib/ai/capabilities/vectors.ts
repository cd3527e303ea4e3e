// The embeddings of a roster's workflows. Each is stored under its text and its model.
import { createHash } from "node:crypto";
import type { Embedder } from "@/lib/ai/models/embedding/embedder";
import { packVector, unitVector } from "@/lib/ai/search/vector-index";
import { StepError } from "@/lib/core/errors";
import type { Analysis } from "@/lib/core/workflow/analyze";
import { prisma } from "@/lib/platform/db/client";
import { likenessOf, type Likeness } from "./likeness";

const WORKFLOWS_AT_ONCE = 32;
const MOST_EXAMPLES_EMBEDDED = 10;

/** Makes those that are missing, so it may take long. What it has made outlasts a failure. */
export async function loadVectors(
  projectId: string,
  workflows: (Analysis | undefined)[],
  embedder: Embedder,
  dimensions: number,
): Promise<Likeness> {
  const wanted = new Map<string, string[]>();
  const keys = workflows.map((workflow) => {
    if (!workflow) return "";
    const texts = textsOf(workflow);
    const made = JSON.stringify([embedder.identity, dimensions, ...texts]);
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
  return likenessOf(
    keys.map((key) => unpacked(vectors.get(key) ?? new Uint8Array(), dimensions)),
    dimensions,
  );
}

function textsOf({ name, description, examples }: Analysis): string[] {
  const title = name.replace(/[_.-]+|(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  return [`${title}: ${description}`, ...examples.slice(0, MOST_EXAMPLES_EMBEDDED)];
}

/** Gives each workflow's vectors, one after another. */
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
    Buffer.concat(vectors.splice(0, texts.length).map(packVector)),
  ]);
}

function unpacked(bytes: Uint8Array, dimensions: number): Float32Array[] {
  const values = new Float32Array(new Int8Array(bytes));
  return Array.from({ length: values.length / dimensions }, (_, index) =>
    unitVector(values.subarray(index * dimensions, (index + 1) * dimensions)),
  );
}
