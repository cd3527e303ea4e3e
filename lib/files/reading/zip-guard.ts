import { createInflateRaw } from "node:zlib";
import { StepError } from "@/lib/core/errors";
import { MEGABYTE, pastLimit, type Limits } from "@/lib/core/limits";
import { oleKindOf, type OleKind } from "../formats/office-container";
import { zipEntries, type ZipEntry } from "../formats/zip-entries";
import { damagedFile, encryptedFile } from "./refusals";

/**
 * Throws a `StepError` (`file_encrypted`, `file_unsupported`, `file_corrupt` or `file_too_large`)
 * unless a Word file or workbook is safe to unpack. Call it inside the job, before the parser.
 */
export async function guardZip(bytes: Uint8Array, limits: Limits): Promise<void> {
  const oleKind = oleKindOf(bytes);
  if (oleKind) throw oleRefusal(oleKind);
  const entries = zipEntries(bytes);
  if (!entries) throw damagedFile();
  if (entries.some(({ isEncrypted }) => isEncrypted)) throw encryptedFile();
  if (entries.reduce((total, { size }) => total + size, 0) > limits.unpackedBytes) {
    const message = `The file ${pastLimit(limits, "unpackedBytes")} Split it into smaller files.`;
    throw new StepError("file_too_large", message);
  }
  for (const entry of entries) if (!(await hasItsSize(entry))) throw damagedFile();
}

export function oleRefusal(kind: OleKind): StepError {
  if (kind === "encrypted") return encryptedFile();
  const message = {
    doc: "The file is in Word's old .doc format, which cannot be read. Save it as .docx or PDF.",
    xls: "The file is in Excel's old .xls format, which cannot be read. Save it as .xlsx or CSV.",
    other:
      "The file is in an old Office format, which cannot be read. Save it as PDF, .docx or .xlsx.",
  }[kind];
  return new StepError("file_unsupported", message);
}

/** Keeps nothing, and stops at the first chunk past what was claimed. */
async function hasItsSize({ isStored, packed, size }: ZipEntry): Promise<boolean> {
  if (isStored || packed.length === 0) return packed.length === size;
  const inflater = createInflateRaw({ chunkSize: size > MEGABYTE ? MEGABYTE : undefined });
  let unpacked = 0;
  try {
    for await (const chunk of inflater.end(packed)) {
      unpacked += (chunk as Buffer).length;
      if (unpacked > size) return false;
    }
  } catch {
    return false;
  }
  return unpacked === size;
}
