const SAMPLE_BYTES = 4096;
const BYTE_ORDER_MARKS = {
  fffe0000: "utf-32le",
  "0000feff": "utf-32be",
  efbbbf: "utf-8",
  fffe: "utf-16le",
  feff: "utf-16be",
};

/** The Unicode encoding that a byte order mark names, or that the places of zero bytes give away. */
export function evidentEncoding(bytes: Uint8Array): string | null {
  const start = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark));
  if (marked) return marked[1];
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = (parity: number): number =>
    sample.filter((byte, index) => index % 2 === parity && byte === 0).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < Math.max(sample.length / 20, 2)) return null;
  if (odd > 10 * even) return "utf-16le";
  return even > 10 * odd ? "utf-16be" : null;
}

/** Text may hold a stray control character, or end in zeros. Other files are full of them. */
export function looksLikeText(bytes: Uint8Array): boolean {
  if (evidentEncoding(bytes)) return true;
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const content = sample.subarray(0, sample.findLastIndex((byte) => byte !== 0) + 1);
  const controls = content.filter((byte) => byte < 9 || (byte > 13 && byte < 32 && byte !== 27));
  return content.length > controls.length && controls.length <= Math.max(content.length / 25, 2);
}
