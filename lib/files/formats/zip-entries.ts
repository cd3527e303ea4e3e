import { asBuffer } from "./office-container";

export interface ZipEntry {
  name: string;
  isEncrypted: boolean;
  isStored: boolean;
  /** What the archive claims. */
  size: number;
  packed: Buffer;
}

const END = Buffer.from("PK\x05\x06", "latin1");
const END_64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const LOCAL_HEADER = 0x04034b50;
/** Stands for a number that is in the entry's ZIP64 field. */
const WIDE = 0xffffffff;

/** The files in a ZIP archive, with nothing unpacked. Null if its directory is missing or damaged. */
export function zipEntries(bytes: Uint8Array): ZipEntry[] | null {
  const zip = asBuffer(bytes);
  const entries: ZipEntry[] = [];
  try {
    for (let at = directoryOf(zip); zip.readUInt32LE(at) === DIRECTORY_ENTRY;) {
      const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
      const extraEnd = nameEnd + zip.readUInt16LE(at + 30);
      const widen = wideNumbers(zip.subarray(nameEnd, extraEnd));
      const size = widen(zip.readUInt32LE(at + 24));
      const packedSize = widen(zip.readUInt32LE(at + 20));
      const header = widen(zip.readUInt32LE(at + 42));
      if (zip.readUInt32LE(header) !== LOCAL_HEADER) return null;
      const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
      entries.push({
        name: zip.toString("utf8", at + 46, nameEnd),
        isEncrypted: (zip.readUInt16LE(at + 8) & 1) === 1,
        isStored: zip.readUInt16LE(at + 10) === 0,
        size,
        packed: zip.subarray(start, start + packedSize),
      });
      at = extraEnd + zip.readUInt16LE(at + 32);
    }
  } catch {
    // An offset led outside the file.
    return null;
  }
  return entries.length > 0 ? entries : null;
}

function directoryOf(zip: Buffer): number {
  const end = zip.lastIndexOf(END);
  if (zip.readUInt32LE(end - 20) !== END_64_LOCATOR) return zip.readUInt32LE(end + 16);
  return Number(zip.readBigUInt64LE(Number(zip.readBigUInt64LE(end - 12)) + 48));
}

/** The ZIP64 field holds only the numbers that did not fit, so they must be asked for in order. */
function wideNumbers(extra: Buffer): (written: number) => number {
  let field = 0;
  let taken = 0;
  return (written) => {
    if (written !== WIDE) return written;
    while (extra.readUInt16LE(field) !== 1) field += 4 + extra.readUInt16LE(field + 2);
    return Number(extra.readBigUInt64LE(field + 4 + 8 * taken++));
  };
}
