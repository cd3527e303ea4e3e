import type { Allowed } from "./word-index";

/** A vector's direction, in one signed byte for each dimension. It can be stored as it is. */
export type PackedVector = Uint8Array;

const BLOCK_VECTORS = 1024;
/** With this, a product of up to 60,000 dimensions fits 32 bits. */
const QUERY_SCALE = 2 ** 16;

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
  /** Four neighbouring vectors are interleaved, so that one 32-bit word has a dimension of each. */
  private readonly blocks: { values: Int32Array; lengths: Float32Array }[] = [];

  constructor(readonly dimensions: number) {}

  /** Vectors may come late, and in any order. */
  set(position: number, vector: PackedVector): void {
    const { dimensions } = this;
    if (vector.length !== dimensions) {
      throw new Error(`A vector of ${vector.length} dimensions does not fit ${dimensions}.`);
    }
    const { values, lengths } = (this.blocks[Math.floor(position / BLOCK_VECTORS)] ??= {
      values: new Int32Array((BLOCK_VECTORS / 4) * dimensions),
      lengths: new Float32Array(BLOCK_VECTORS),
    });
    const row = position % BLOCK_VECTORS;
    const start = (row >> 2) * dimensions;
    const shift = 8 * (row % 4);
    let squares = 0;
    for (let at = 0; at < dimensions; at++) {
      const byte = vector[at] as number;
      squares += ((byte << 24) >> 24) ** 2;
      values[start + at] = ((values[start + at] as number) & ~(255 << shift)) | (byte << shift);
    }
    lengths[row] = Math.sqrt(squares);
  }

  /** The cosine of each of `size` texts with a unit vector. NaN if it has none, or is not allowed. */
  score(query: Float32Array, size: number, allowed?: Allowed): Float32Array {
    const whole = Int32Array.from(query, (value) => Math.round(value * QUERY_SCALE));
    const cosines = new Float32Array(size).fill(NaN);
    const products = new Int32Array(4);
    let multiplied = -1;
    for (let position = 0; position < size; position++) {
      const block = this.blocks[Math.floor(position / BLOCK_VECTORS)];
      const row = position % BLOCK_VECTORS;
      const length = block?.lengths[row];
      if (!block || !length || (allowed && !allowed[position])) continue;
      if (multiplied !== position >> 2)
        multiplyFour(whole, block.values, (row >> 2) * this.dimensions, products);
      multiplied = position >> 2;
      cosines[position] = (products[row % 4] as number) / (length * QUERY_SCALE);
    }
    return cosines;
  }
}

/** Every sum stays a 32-bit integer. Declared by destructuring, they would be three times slower. */
function multiplyFour(query: Int32Array, values: Int32Array, start: number, to: Int32Array): void {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (let at = 0; at < query.length; at++) {
    const factor = query[at] as number;
    const word = values[(start + at) | 0] as number;
    first = (first + Math.imul(factor, (word << 24) >> 24)) | 0;
    second = (second + Math.imul(factor, (word << 16) >> 24)) | 0;
    third = (third + Math.imul(factor, (word << 8) >> 24)) | 0;
    fourth = (fourth + Math.imul(factor, word >> 24)) | 0;
  }
  to[0] = first;
  to[1] = second;
  to[2] = third;
  to[3] = fourth;
}
