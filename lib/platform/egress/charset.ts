const BYTE_ORDER_MARKS: Record<string, string> = {
  efbb: "utf-8",
  fffe: "utf-16le",
  feff: "utf-16be",
};

/** The encoding that a reply gives for itself, by a byte order mark or else in its content type. */
export function declaredCharset(bytes: Uint8Array, contentType: string): string {
  const marked = BYTE_ORDER_MARKS[Buffer.from(bytes.subarray(0, 2)).toString("hex")];
  return marked ?? /charset="?([\w-]+)/i.exec(contentType)?.[1] ?? "utf-8";
}
