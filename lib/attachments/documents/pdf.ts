import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { StepError, type Warning } from "@/lib/contract/errors";
import { damagedFile, encryptedFile } from "../refusals";
import type { DocumentText } from "./document-text";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf["getPage"]>>;
type Gap = "picture" | "damaged" | null;

/** A scanned page often has a stamp or a page number as text, and nothing else. */
const STAMP_CHARACTERS = 40;
const LISTED_PAGES = 20;
const USE_OCR = "Run it through text recognition (OCR), or attach the pages as images.";

export async function readPdf(bytes: Uint8Array): Promise<DocumentText> {
  const pdf = await open(bytes);
  try {
    const pages: { text: string; gap: Gap }[] = [];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(pdf, number));
    const having = (gap: Gap): number[] =>
      pages.flatMap((page, index) => (page.gap === gap ? [index + 1] : []));
    const text = pages
      .map((page) => page.text)
      .filter(Boolean)
      .join("\n\n");
    if (text === "" && having("damaged").length > 0) throw damagedFile();
    if (text === "" && having("picture").length > 0) {
      throw new StepError(
        "no_text",
        `No text was read: the PDF is a scan, or holds only pictures. ${USE_OCR}`,
      );
    }
    const warnings = [
      ...warningOf(
        "pages_without_text",
        having("picture"),
        `scanned or drawn content, from which no text was read. ${USE_OCR}`,
      ),
      ...warningOf(
        "pages_damaged",
        having("damaged"),
        "damaged content, from which no text was read. Export the PDF again.",
      ),
    ];
    return { text, pages: pdf.numPages, warnings };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function open(bytes: Uint8Array): Promise<Pdf> {
  try {
    // PDF.js refuses a Buffer, and takes over the memory that it is given.
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  } catch (error) {
    throw error instanceof Error && error.name === "PasswordException" ? encryptedFile() : error;
  }
}

async function readPage(pdf: Pdf, number: number): Promise<{ text: string; gap: Gap }> {
  try {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    const text = items
      .map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : ""))
      .join("")
      .trim();
    const isPicture = text.length < STAMP_CHARACTERS && (await showsPicture(page, text === ""));
    page.cleanup();
    return { text, gap: isPicture ? "picture" : null };
  } catch {
    return { text: "", gap: "damaged" };
  }
}

/** Letters may also be drawn as outlines, so on a page with no text any drawing counts. */
async function showsPicture(page: Page, hasNoText: boolean): Promise<boolean> {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray } = await page.getOperatorList();
  const pictures = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  return fnArray.some(
    (operation) => pictures.includes(operation) || (hasNoText && operation === OPS.constructPath),
  );
}

function warningOf(code: string, pages: number[], content: string): Warning[] {
  if (pages.length === 0) return [];
  const more = pages.length > LISTED_PAGES ? ` and ${pages.length - LISTED_PAGES} more` : "";
  const listed = pages.slice(0, LISTED_PAGES).join(", ") + more;
  const subject = pages.length === 1 ? `Page ${listed} has` : `Pages ${listed} have`;
  return [{ code, message: `${subject} ${content}` }];
}
