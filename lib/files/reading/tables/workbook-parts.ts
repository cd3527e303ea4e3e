import type { Limits } from "@/lib/core/limits";
import { oleKindOf } from "../../formats/office-container";
import { damagedFile, encryptedFile } from "../refusals";
import { officeParts, type ZipEntry } from "../zip";

/** The parts of a workbook. An XLS or ODS file is first written as XLSX, so that one reader reads all three. */
export async function workbookParts(bytes: Uint8Array, limits: Limits): Promise<ZipEntry[]> {
  const parts = oleKindOf(bytes) === "xls" ? null : await officeParts(bytes, limits);
  if (parts && !parts.some(({ name }) => name === "content.xml")) return parts;
  return officeParts(await asXlsx(bytes), limits);
}

async function asXlsx(bytes: Uint8Array): Promise<Uint8Array> {
  const { read, write, set_cptable } = await import("@e965/xlsx");
  // Workbooks from before Excel 97 keep their text in a code page.
  set_cptable(await import("@e965/xlsx/dist/cpexcel.full.mjs"));
  try {
    const book = read(bytes, { cellNF: true, cellFormula: false });
    return write(book, { type: "buffer", bookType: "xlsx", bookSST: true });
  } catch (error) {
    throw /password-protected|ODS Encryption/i.test(String(error))
      ? encryptedFile()
      : damagedFile();
  }
}
