import type { Allowed } from "./word-index";

/** A vector's direction, in one signed byte for each dimension. It can be stored as it is. */
export type PackedVector = Uint8Array;

const BLOCK_VECTORS = 1024;

export function packVector(vector: Float32Array): PackedVector {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const bytes = Int8Array.from(vector, (value) => Math.round((value / largest) * 127));
  return new Uint8Array(bytes.buffer);
}

export function unitVector(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

/** An exact scan, over vectors at the positions that their texts have in a `WordIndex`. */
export class VectorIndex {
  private readonly blocks: { values: Int8Array; lengths: Float32Array }[] = [];

  constructor(readonly dimensions: number) {}

  /** Vectors may come late, and in any order. */
  set(position: number, vector: PackedVector): void {
    const { dimensions } = this;
    if (vector.length !== dimensions) {
      throw new Error(`A vector of ${vector.length} dimensions does not fit ${dimensions}.`);
    }
    const block = (this.blocks[Math.floor(position / BLOCK_VECTORS)] ??= {
      values: new Int8Array(BLOCK_VECTORS * dimensions),
      lengths: new Float32Array(BLOCK_VECTORS),
    });
    const row = position % BLOCK_VECTORS;
    const signed = new Int8Array(vector.buffer, vector.byteOffset, dimensions);
    let squares = 0;
    for (const value of signed) squares += value * value;
    block.values.set(signed, row * dimensions);
    block.lengths[row] = Math.sqrt(squares);
  }

  /** The cosine of each of `size` texts with a unit vector. NaN if it has none, or is not allowed. */
  score(query: Float32Array, size: number, allowed?: Allowed): Float32Array {
    const cosines = new Float32Array(size).fill(NaN);
    for (let position = 0; position < size; position++) {
      const block = this.blocks[Math.floor(position / BLOCK_VECTORS)];
      const row = position % BLOCK_VECTORS;
      const length = block?.lengths[row];
      if (!block || !length || (allowed && !allowed[position])) continue;
      cosines[position] = dot(query, block.values, row * this.dimensions) / length;
    }
    return cosines;
  }
}

/** Four sums at once, since one would wait for each of its own additions. */
function dot(query: Float32Array, values: Int8Array, start: number): number {
  let [first, second, third, fourth] = [0, 0, 0, 0];
  let at = 0;
  for (; at + 3 < query.length; at += 4) {
    first += (query[at] as number) * (values[start + at] as number);
    second += (query[at + 1] as number) * (values[start + at + 1] as number);
    third += (query[at + 2] as number) * (values[start + at + 2] as number);
    fourth += (query[at + 3] as number) * (values[start + at + 3] as number);
  }
  for (; at < query.length; at++) first += (query[at] as number) * (values[start + at] as number);
  return first + second + third + fourth;
}
