// A job: see lib/platform/offload.
import path from "node:path";
import { countTerms } from "@/lib/ai/search/term-counts";
import { StepError, type Warning } from "@/lib/core/errors";
import { storableText } from "@/lib/core/json";
import type { Limits } from "@/lib/core/limits";
import type { Format } from "@/lib/files/formats/formats";
import { readDocument } from "@/lib/files/reading/documents/read-document";
import { rowText } from "@/lib/files/reading/documents/table-text";
import type { DocumentText, ScanTexts } from "@/lib/files/reading/reading";
import { textOf } from "@/lib/files/reading/tables/cell";
import { delimitedRows, findDialect } from "@/lib/files/reading/tables/delimited";
import { MOST_PASSAGES_OF_A_DOCUMENT } from "../limits";
import { cutPassages, type CutPassage } from "./cut";

interface Source {
  path: string;
  format: Format;
  bytes: Uint8Array;
  limits: Limits;
  scans?: ScanTexts;
}

export interface CutDocument {
  pages: number | null;
  warnings: Warning[];
  passages: (CutPassage & { terms: Uint8Array })[];
}

export async function cutDocument(source: Source): Promise<CutDocument> {
  const { text, pages = null, pageContents, warnings } = await read(source);
  const contents = pageContents?.map((page) => ({
    ...page,
    text: storableText(page.text.replaceAll("\0", "")),
  }));
  const passages = cutPassages(contents ?? [{ text, isScan: false }], pages !== null);
  if (passages.length > MOST_PASSAGES_OF_A_DOCUMENT) {
    const message = `It has more than ${MOST_PASSAGES_OF_A_DOCUMENT.toLocaleString("en")} passages. Split it into smaller files.`;
    throw new StepError("file_too_large", message);
  }
  // A file's name often says what its text takes for granted. A number in it rarely does.
  const name = path.posix.parse(source.path).name.replace(/\d+/g, " ");
  return {
    pages,
    warnings,
    passages: passages.map((passage) => ({
      ...passage,
      terms: countTerms(name, ...passage.headings, passage.text),
    })),
  };
}

async function read({ format, bytes, limits, scans }: Source): Promise<DocumentText> {
  if (format === "image") return imageText(scans?.[1]);
  const document = await readDocument({ format, bytes, limits, scans });
  if (format !== "delimited") return document;
  const rows = delimitedRows(document.text, findDialect(document.text), new Set());
  const lines = Array.from(rows, ({ cells }) => rowText(cells.map(textOf)));
  return { ...document, text: lines.filter((line) => /[^|\s]/.test(line)).join("\n") };
}

function imageText(text: string | undefined): DocumentText {
  if (!text) throw new StepError("no_text", "No text was read: it is an image.");
  const message = "A model read this image. Check important figures against the original.";
  const warnings = [{ code: "pages_read_by_model", message }];
  return { text, pageContents: [{ text, isScan: true }], warnings };
}
