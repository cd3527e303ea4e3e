// Joins the scores of a `WordIndex` with those of a `VectorIndex`, and picks the best.

export interface Fusion {
  /** What one standard deviation of cosine is worth in BM25, when the model is fully trusted. */
  weight: number;
  /** From 0 to 1. */
  leastTrust: number;
}

const FOR_PASSAGES: Fusion = { weight: 8, leastTrust: 0.1 };
/** How many of the best matches by words the model is checked against. */
const WITNESSES = 3;

/**
 * Adds to each text's score by words how far its cosine stands out. A model that does not know the
 * language gives noise, so it is trusted only as far as it, too, singles out the best matches by
 * words. A text whose cosine is NaN keeps its score.
 */
export function fuse(
  words: Float32Array,
  cosines: Float32Array,
  fusion = FOR_PASSAGES,
): Float32Array {
  const { count, mean, deviation } = spreadOf(cosines);
  if (!(deviation > 0)) return words;
  const standing = (position: number): number => ((cosines[position] ?? NaN) - mean) / deviation;
  const witnesses = best(words, WITNESSES).map(standing).filter(Number.isFinite);
  const agreement = witnesses.reduce((sum, value) => sum + value, 0) / witnesses.length;
  // Among a few texts, none can stand out far.
  const full = Math.min(3, Math.sqrt(count) / 2);
  const trust = witnesses.length === 0 ? 1 : (1.5 * agreement) / full - 0.5;
  const weight = fusion.weight * Math.min(1, Math.max(fusion.leastTrust, trust));
  return words.map((score, position) => score + weight * (standing(position) || 0));
}

/** The positions of the highest scores above 0, best first. A tie goes to the earlier. For a short list. */
export function best(scores: Float32Array, limit: number): number[] {
  const found: number[] = [];
  let bar = 0;
  for (let position = 0; position < scores.length; position++) {
    const score = scores[position] ?? 0;
    if (score <= bar) continue;
    const place = found.findLastIndex((other) => (scores[other] ?? 0) >= score) + 1;
    found.splice(place, 0, position);
    if (found.length > limit) found.pop();
    if (found.length === limit) bar = scores[found[limit - 1] ?? 0] ?? 0;
  }
  return found;
}

function spreadOf(values: Float32Array): { count: number; mean: number; deviation: number } {
  let count = 0;
  let sum = 0;
  let squares = 0;
  for (let position = 0; position < values.length; position++) {
    const value = values[position] ?? NaN;
    if (Number.isNaN(value)) continue;
    count += 1;
    sum += value;
    squares += value * value;
  }
  const mean = sum / count;
  const variance = squares / count - mean * mean;
  // Rounding leaves equal values a variance that is not quite 0.
  return { count, mean, deviation: variance > 1e-10 ? Math.sqrt(variance) : 0 };
}
