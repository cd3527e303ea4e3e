import { StepError } from "@/lib/core/errors";
import { storableText } from "@/lib/core/json";
import type { Limits } from "@/lib/core/limits";
import type { DocumentFormat } from "../../formats/formats";
import type { DocumentText } from "../reading";
import { damagedFile } from "../refusals";

interface DocumentFile {
  format: DocumentFormat;
  bytes: Uint8Array;
  limits: Limits;
}

/** The job that turns a document into text. */
export async function readDocument(file: DocumentFile): Promise<DocumentText> {
  const document = await read(file).catch((error: unknown) => {
    throw error instanceof StepError ? error : damagedFile();
  });
  const text = storableText(document.text.replaceAll("\0", "").replace(/\r\n?/g, "\n"));
  if (text.trim() !== "") return { ...document, text };
  throw new StepError(
    "no_text",
    "No text was read: the document is empty, or holds only pictures. Attach a copy that has text, or attach the pictures as images.",
  );
}

async function read({ format, bytes, limits }: DocumentFile): Promise<DocumentText> {
  if (format === "pdf") return (await import("./pdf")).readPdf(bytes);
  if (format === "docx")
    return { text: await (await import("./docx")).docxText(bytes, limits), warnings: [] };
  const { text, warnings } = (await import("../decode-file")).decodeFile(bytes);
  return {
    text: format === "html" ? (await import("./html-text")).htmlText(text) : text,
    warnings,
  };
}
