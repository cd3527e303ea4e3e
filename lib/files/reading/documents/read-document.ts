import { StepError } from "@/lib/core/errors";
import { storableText } from "@/lib/core/json";
import type { Limits } from "@/lib/core/limits";
import { formatOf, type Format } from "../../formats/formats";
import type { DocumentText, ScanTexts } from "../reading";
import { damagedFile, unsupportedFile } from "../refusals";

interface DocumentFile {
  format: Exclude<Format, "image">;
  bytes: Uint8Array;
  limits: Limits;
  scans?: ScanTexts;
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

async function read({ format, bytes, limits, scans }: DocumentFile): Promise<DocumentText> {
  switch (format) {
    case "pdf":
      return (await import("./pdf")).readPdf(bytes, scans);
    case "docx":
      return { text: await (await import("./docx")).docxText(bytes, limits), warnings: [] };
    case "odt":
      return { text: await (await import("./odt")).odtText(bytes, limits), warnings: [] };
    case "pptx":
      return (await import("./pptx")).readPptx(bytes, limits);
    case "xlsx":
      return (await import("./workbook-text")).workbookText(bytes, limits);
    case "mail":
      return (await import("./mail")).readMail(bytes, (mediaType, attached) =>
        readAttachment(mediaType, attached, limits),
      );
  }
  const { text, warnings } = (await import("../decode-file")).decodeFile(bytes);
  return {
    text: format === "html" ? (await import("./html-text")).htmlText(text) : text,
    warnings,
  };
}

async function readAttachment(
  mediaType: string,
  bytes: Uint8Array,
  limits: Limits,
): Promise<DocumentText> {
  const format = formatOf(mediaType);
  if (!format) throw unsupportedFile(mediaType);
  if (format !== "image") return readDocument({ format, bytes, limits });
  throw new StepError("no_text", "It is an image. For a model to see it, attach it by itself.");
}
