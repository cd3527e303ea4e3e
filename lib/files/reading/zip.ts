import { fromBufferPromise } from "yauzl";
import { StepError } from "@/lib/core/errors";
import { pastLimit, type Limits } from "@/lib/core/limits";
import { asBuffer, oleKindOf } from "../formats/office-container";
import { damagedFile, encryptedFile, oleRefusal } from "./refusals";

export interface ZipEntry {
  name: string;
  /** What the archive claims. `chunks` fails at the first byte past it. */
  size: number;
  chunks: () => AsyncGenerator<Buffer>;
}

/** The files in a ZIP archive, with nothing unpacked. */
export async function zipEntries(bytes: Uint8Array): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  try {
    // Names are never used as paths, so those that would be unsafe as one need not be refused.
    const zip = await fromBufferPromise(asBuffer(bytes), { decodeStrings: false });
    for await (const entry of zip.eachEntry()) {
      async function* chunks(): AsyncGenerator<Buffer> {
        try {
          yield* await zip.openReadStreamPromise(entry);
        } catch {
          throw entry.isEncrypted() ? encryptedFile() : damagedFile();
        }
      }
      entries.push({ name: String(entry.fileName), size: entry.uncompressedSize, chunks });
    }
  } catch {
    throw damagedFile();
  }
  return entries;
}

/** The parts of a Word file or a workbook, unless they would unpack past the limit. */
export async function officeParts(bytes: Uint8Array, limits: Limits): Promise<ZipEntry[]> {
  const oleKind = oleKindOf(bytes);
  if (oleKind) throw oleRefusal(oleKind);
  const entries = await zipEntries(bytes);
  if (entries.reduce((total, { size }) => total + size, 0) <= limits.unpackedBytes) return entries;
  const message = `The file ${pastLimit(limits, "unpackedBytes")} Split it into smaller files.`;
  throw new StepError("file_too_large", message);
}
