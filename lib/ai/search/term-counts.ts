import { crc32 } from "node:zlib";
import { fragmentsOf, searchTerms } from "./terms";

/**
 * How often each term stands in a text: five bytes a term, its hash and its count. It needs no
 * vocabulary, so it can be made in any process and stored as it is, with `TERMS_VERSION`.
 */
export type TermCounts = Uint8Array;

export const ENTRY_BYTES = 5;
const HIGHEST_COUNT = 255;

export function hashTerm(term: string): number {
  return crc32(term);
}

/** A field with a weight of 2 counts as if it were written twice. */
export function countTerms(...fields: (string | [text: string, weight: number])[]): TermCounts {
  const counts = new Map<string, number>();
  for (const field of fields) {
    const [text, weight] = typeof field === "string" ? [field, 1] : field;
    for (const term of searchTerms(text)) counts.set(term, (counts.get(term) ?? 0) + weight);
  }
  return packCounts(counts);
}

/** For a `WordIndex` of fragments. */
export function countFragments(text: string): TermCounts {
  const counts = new Map<string, number>();
  for (const fragment of fragmentsOf(text)) counts.set(fragment, (counts.get(fragment) ?? 0) + 1);
  return packCounts(counts);
}

function packCounts(counts: Map<string, number>): TermCounts {
  const packed = new DataView(new ArrayBuffer(counts.size * ENTRY_BYTES));
  let offset = 0;
  for (const [term, count] of counts) {
    packed.setUint32(offset, hashTerm(term), true);
    packed.setUint8(offset + 4, Math.min(count, HIGHEST_COUNT));
    offset += ENTRY_BYTES;
  }
  return new Uint8Array(packed.buffer);
}
