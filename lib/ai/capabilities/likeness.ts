// How near in meaning a request is to each of a roster's workflows.
import { setImmediate as nextTurn } from "node:timers/promises";
import { best } from "@/lib/ai/search/ranking";
import { packVector, unitVector, VectorIndex } from "@/lib/ai/search/vector-index";

export interface Likeness {
  /** Takes the vectors of a request and of its clauses. A workflow that is not allowed gets NaN. */
  score: (request: Float32Array, clauses: Float32Array[], allowed: Uint8Array) => Float32Array;
  /** The model tells these workflows well apart, which one that does not know their language cannot. */
  isSpread: boolean;
}

/** Measured with MiniLM: below 0.11 in English, and above 0.35 in languages that it does not know. */
const SPREAD_COSINE = 0.2;
/** How much of the common centre is taken from a request, which has less of it than a description. */
const REQUEST_SHIFT = 0.5;
const CROWDING_WEIGHT = 0.4;
const NEIGHBOURS = 3;
/** Keeps the cost in step with the number of workflows. */
const MOST_COMPARED = 1000;

/**
 * `workflows` has the unit vectors of each one's texts. The mean of those says what a workflow is
 * about, and the nearest finds a use that only one example shows, so both count.
 */
export async function likenessOf(
  workflows: Float32Array[][],
  dimensions: number,
): Promise<Likeness> {
  const means = workflows.map((texts) => texts[0] && unitVector(meanOf(texts, dimensions)));
  // What all the workflows have in common is taken away, so that only their differences count.
  const centre = meanOf(
    means.filter((mean) => mean !== undefined),
    dimensions,
  );
  const shifted = (vector: Float32Array, share = 1): Float32Array =>
    unitVector(vector.map((value, at) => value - share * (centre[at] ?? 0)));
  const centred = means.map((mean) => mean && shifted(mean));
  const [wholes, parts] = [new VectorIndex(dimensions), new VectorIndex(dimensions)];
  const owners: number[] = [];
  for (const [position, texts] of workflows.entries()) {
    if (centred[position]) wholes.set(position, packVector(centred[position]));
    for (const text of texts.length > 1 ? texts : [])
      parts.set(owners.push(position) - 1, packVector(shifted(text)));
    if (position % 50 === 49) await nextTurn();
  }
  const crowding = await crowdingOf(centred, dimensions);

  function score(
    request: Float32Array,
    clauses: Float32Array[],
    allowed: Uint8Array,
  ): Float32Array {
    // A model lets one clause of a long request drown the rest, so the mean of the clauses counts too.
    const whole = shifted(request, REQUEST_SHIFT);
    const pieces = meanOf(
      clauses.map((clause) => shifted(clause, REQUEST_SHIFT)),
      dimensions,
    );
    const query = unitVector(whole.map((value, at) => value + (pieces[at] ?? 0) / 2));
    const nearest: number[] = [];
    parts.score(query, owners.length).forEach((cosine, at) => {
      const owner = owners[at] ?? 0;
      if (cosine > (nearest[owner] ?? -1)) nearest[owner] = cosine;
    });
    return wholes
      .score(query, workflows.length, allowed)
      .map((it, at) => (it + 2 * (nearest[at] ?? it)) / 3 - CROWDING_WEIGHT * (crowding[at] ?? 0));
  }
  return { score, isSpread: Math.hypot(...centre) ** 2 < SPREAD_COSINE };
}

/** How near each is to its neighbours. A crowd of look-alikes would fill the list for any request that comes near it. */
async function crowdingOf(
  vectors: (Float32Array | undefined)[],
  dimensions: number,
): Promise<number[]> {
  const present = vectors.filter((vector) => vector !== undefined);
  const size = Math.min(present.length, MOST_COMPARED);
  const sample = new VectorIndex(dimensions);
  for (let at = 0; at < size; at++)
    sample.set(at, packVector(present[Math.floor((at * present.length) / size)] as Float32Array));
  const crowding: number[] = [];
  for (const [position, vector] of vectors.entries()) {
    const cosines = vector ? sample.score(vector, size) : new Float32Array();
    // The nearest is left out whether or not it is the workflow itself, so that twins stay tied.
    const nearest = best(cosines, NEIGHBOURS + 1).slice(1);
    crowding.push(nearest.reduce((total, at) => total + (cosines[at] || 0), 0) / NEIGHBOURS);
    if (position % 50 === 49) await nextTurn();
  }
  return crowding;
}

function meanOf(vectors: Float32Array[], dimensions: number): Float32Array {
  const mean = new Float32Array(dimensions);
  for (const vector of vectors) {
    for (let at = 0; at < dimensions; at++)
      mean[at] = (mean[at] ?? 0) + (vector[at] ?? 0) / vectors.length;
  }
  return mean;
}
