// Word and Excel files are ZIP archives. Their older formats, and any with a password, are OLE containers.

const OLE_SIGNATURE = Buffer.from("d0cf11e0a1b11ae1", "hex");
const OLE_ENTRY_BYTES = 128;
const OLE_STREAMS = {
  EncryptedPackage: "encrypted",
  WordDocument: "doc",
  Workbook: "xls",
  Book: "xls",
} as const;

export type OleKind = (typeof OLE_STREAMS)[keyof typeof OLE_STREAMS] | "other";

/** The same memory, with Buffer's methods. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** What an OLE container holds, by the names in its directory. Null if the bytes are not one. */
export function oleKindOf(bytes: Uint8Array): OleKind | null {
  const buffer = asBuffer(bytes);
  if (!buffer.subarray(0, OLE_SIGNATURE.length).equals(OLE_SIGNATURE)) return null;
  for (const [stream, kind] of Object.entries(OLE_STREAMS)) {
    const name = Buffer.from(`${stream}\0`, "utf16le");
    for (let at = buffer.indexOf(name); at >= 0; at = buffer.indexOf(name, at + 1)) {
      if (at % OLE_ENTRY_BYTES === 0) return kind;
    }
  }
  return "other";
}
