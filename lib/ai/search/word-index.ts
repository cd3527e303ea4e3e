import { ENTRY_BYTES, hashTerm, type TermCounts } from "./term-counts";
import { isPartial, searchTerms } from "./terms";

/** One byte for each text of an index. Those with 0 are treated as if they were not there. */
export type Allowed = Uint8Array;

/** The postings of a run of texts. Those of `terms[n]` lie from `starts[n]` up to `starts[n + 1]`. */
interface Segment {
  terms: Uint32Array;
  starts: Uint32Array;
  /** A text's position times 256, plus its count. */
  postings: Uint32Array;
}

/** Small enough that building one holds up nothing else. */
const SEGMENT_TEXTS = 2048;
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;
const PARTIAL_WEIGHT = 0.5;

/** BM25 over texts that are known by the order in which they were added. To remove one, disallow it. */
export class WordIndex {
  private readonly lengths: number[] = [];
  private readonly sealed: Segment[] = [];
  private recent: TermCounts[] = [];
  private recentSegment: Segment | null = null;

  /** `termsOf` cuts a query as the texts were cut. */
  constructor(private readonly termsOf = searchTerms) {}

  get size(): number {
    return this.lengths.length;
  }

  /** Returns the text's position. */
  add(counts: TermCounts): number {
    let length = 0;
    for (let at = ENTRY_BYTES - 1; at < counts.length; at += ENTRY_BYTES) length += counts[at] ?? 0;
    this.lengths.push(length);
    this.recent.push(counts);
    this.recentSegment = null;
    if (this.recent.length === SEGMENT_TEXTS) {
      this.sealed.push(this.segmentOfRecent());
      this.recent = [];
      this.recentSegment = null;
    }
    return this.size - 1;
  }

  /**
   * Each text's score, which is 0 if it has no word of the query. The statistics too are those of
   * the allowed texts, so that a score tells nothing about the others.
   */
  score(query: string, allowed?: Allowed): Float32Array {
    const { lengths } = this;
    const scores = new Float32Array(this.size);
    const segments = [...this.sealed, this.segmentOfRecent()];
    const { texts, meanLength } = this.statistics(allowed);
    for (const term of new Set(this.termsOf(query))) {
      const hash = hashTerm(term);
      const lists = segments.map((segment) => postingsOf(segment, hash));
      const holders = lists.reduce((sum, list) => sum + countAllowed(list, allowed), 0);
      const rarity = Math.log(1 + (texts - holders + 0.5) / (holders + 0.5));
      const weight = rarity * (SATURATION + 1) * (isPartial(term) ? PARTIAL_WEIGHT : 1);
      for (const list of lists) {
        for (let at = 0; at < list.length; at++) {
          const posting = list[at] as number;
          const position = posting >>> 8;
          if (allowed && !allowed[position]) continue;
          const count = posting & 255;
          const bulk = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * (lengths[position] ?? 0)) / meanLength;
          scores[position] =
            (scores[position] ?? 0) + (weight * count) / (count + SATURATION * bulk);
        }
      }
    }
    return scores;
  }

  private statistics(allowed?: Allowed): { texts: number; meanLength: number } {
    let texts = 0;
    let total = 0;
    for (let position = 0; position < this.size; position++) {
      if (allowed && !allowed[position]) continue;
      texts += 1;
      total += this.lengths[position] ?? 0;
    }
    return { texts, meanLength: total / texts };
  }

  private segmentOfRecent(): Segment {
    return (this.recentSegment ??= buildSegment(this.recent, this.size - this.recent.length));
  }
}

function buildSegment(texts: TermCounts[], firstPosition: number): Segment {
  const total = texts.reduce((sum, counts) => sum + counts.length / ENTRY_BYTES, 0);
  // Each posting lies under its term in one 64-bit number, so that one native sort groups them.
  const halves = new Uint32Array(total * 2);
  let next = 0;
  for (const [index, counts] of texts.entries()) {
    const entries = new DataView(counts.buffer, counts.byteOffset, counts.length);
    for (let at = 0; at < counts.length; at += ENTRY_BYTES) {
      halves[next++] = (firstPosition + index) * 256 + entries.getUint8(at + 4);
      halves[next++] = entries.getUint32(at, true);
    }
  }
  new BigUint64Array(halves.buffer).sort();
  const postings = new Uint32Array(total);
  const terms: number[] = [];
  const starts: number[] = [];
  for (let at = 0; at < total; at++) {
    postings[at] = halves[2 * at] ?? 0;
    const term = halves[2 * at + 1] ?? 0;
    if (term === terms[terms.length - 1]) continue;
    terms.push(term);
    starts.push(at);
  }
  starts.push(total);
  return { terms: Uint32Array.from(terms), starts: Uint32Array.from(starts), postings };
}

function postingsOf({ terms, starts, postings }: Segment, term: number): Uint32Array {
  let [low, high] = [0, terms.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((terms[middle] ?? 0) < term) low = middle + 1;
    else high = middle;
  }
  return terms[low] === term
    ? postings.subarray(starts[low], starts[low + 1])
    : postings.subarray(0, 0);
}

function countAllowed(postings: Uint32Array, allowed?: Allowed): number {
  if (!allowed) return postings.length;
  let count = 0;
  for (let at = 0; at < postings.length; at++)
    if (allowed[(postings[at] as number) >>> 8]) count += 1;
  return count;
}
