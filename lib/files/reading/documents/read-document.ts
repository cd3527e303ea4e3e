import { StepError } from "@/lib/core/errors";
import { storableText } from "@/lib/core/json";
import type { Limits } from "@/lib/core/limits";
import type { DocumentFormat } from "../../formats/formats";
import { damagedFile } from "../refusals";
import type { DocumentText } from "./document-text";

interface DocumentFile {
  format: DocumentFormat;
  bytes: Uint8Array;
  limits: Limits;
}

const readers = {
  pdf: async () => (await import("./pdf")).readPdf,
  docx: async () => (await import("./docx")).readDocx,
  html: async () => (await import("./html")).readHtml,
  text: async () => (await import("./plain-text")).readPlainText,
};

/** The job that turns a document into text. */
export async function readDocument({ format, bytes, limits }: DocumentFile): Promise<DocumentText> {
  const read = await readers[format]();
  let document: DocumentText;
  try {
    document = await read(bytes, limits);
  } catch (error) {
    throw error instanceof StepError ? error : damagedFile();
  }
  const text = storableText(document.text.replaceAll("\0", ""));
  if (text.trim() !== "") return { ...document, text };
  throw new StepError(
    "no_text",
    "No text was read: the document is empty, or holds only pictures. Attach a copy that has text, or attach the pictures as images.",
  );
}
