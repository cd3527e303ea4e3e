import { getDocumentProxy } from "unpdf";
import { StepError, type Warning } from "@/lib/core/errors";
import type { DocumentText, PageContent, ScanTexts } from "../reading";
import { damagedFile, encryptedFile } from "../refusals";
import { readPage, type PageText, type Pdf } from "./pdf-page";

const LISTED_PAGES = 20;
const USE_OCR = "Run it through text recognition (OCR), or attach the pages as images.";
const GAPS = {
  picture: {
    code: "pages_without_text",
    message: `a scan or picture, from which no text was read. ${USE_OCR}`,
  },
  transcribed: {
    code: "pages_read_by_model",
    message: "a scan, which a model read. Check important figures against the original.",
  },
  damaged: {
    code: "pages_damaged",
    message: "damaged content, from which no text was read. Export the PDF again.",
  },
};
const UNREAD_FONT = {
  code: "font_unreadable",
  message:
    "No text was read where the PDF uses a Chinese, Japanese or Korean font without its character map. Print it to a new PDF, and attach that.",
};

export async function readPdf(bytes: Uint8Array, scans: ScanTexts = {}): Promise<DocumentText> {
  let lacksFont = false;
  const pdf = await openPdf(bytes, () => (lacksFont = true));
  const pages: PageText[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const text = scans[number];
    pages.push(text ? { text, gap: "transcribed" } : await readPage(pdf, number));
  }
  await pdf.loadingTask.destroy();

  const text = pages.flatMap((page) => page.text || []).join("\n\n");
  if (text === "" && lacksFont) throw new StepError(UNREAD_FONT.code, UNREAD_FONT.message);
  if (text === "" && pages.some(({ gap }) => gap === "damaged")) throw damagedFile();
  if (text === "" && pages.some(({ gap }) => gap === "picture")) {
    throw new StepError(
      "no_text",
      `No text was read: the PDF is a scan, or holds only pictures. ${USE_OCR}`,
    );
  }
  const warnings = (["picture", "damaged", "transcribed"] as const).flatMap((gap) =>
    gapWarning(pages, gap),
  );
  if (lacksFont) warnings.push(UNREAD_FONT);
  return { text, pages: pages.length, pageContents: withHeadings(pages), warnings };
}

/** The larger a heading's letters, the higher its level. */
function withHeadings(pages: PageText[]): PageContent[] {
  const sizes = new Set(pages.flatMap(({ headings }) => [...(headings?.values() ?? [])]));
  const levels = [...sizes].sort((a, b) => b - a);
  return pages.map(({ text, headings, gap }) => {
    const lines = text.split("\n").map((line) => {
      const level = levels.indexOf(headings?.get(line) ?? 0) + 1;
      return level > 0 ? `${"#".repeat(Math.min(level, 6))} ${line}` : line;
    });
    return { text: lines.join("\n"), isScan: gap === "transcribed" };
  });
}

export async function openPdf(bytes: Uint8Array, onMissingMap?: () => void): Promise<Pdf> {
  /** Through this PDF.js would load fonts and character maps from a folder or the network. */
  class NothingToLoad {
    async fetch({ kind }: { kind: string }): Promise<never> {
      if (kind === "cMapUrl") onMissingMap?.();
      throw new Error("Nothing is loaded for a PDF.");
    }
  }
  const options = { verbosity: 0, useWorkerFetch: false, BinaryDataFactory: NothingToLoad };
  try {
    // PDF.js refuses a Buffer, and takes over the memory that it is given.
    return await getDocumentProxy(new Uint8Array(bytes), options);
  } catch (error) {
    throw error instanceof Error && error.name === "PasswordException" ? encryptedFile() : error;
  }
}

function gapWarning(pages: PageText[], gap: keyof typeof GAPS): Warning[] {
  const numbers = pages.flatMap((page, index) => (page.gap === gap ? [index + 1] : []));
  if (numbers.length === 0) return [];
  const more = numbers.length > LISTED_PAGES ? ` and ${numbers.length - LISTED_PAGES} more` : "";
  const listed = numbers.slice(0, LISTED_PAGES).join(", ") + more;
  const subject = numbers.length === 1 ? `Page ${listed} holds` : `Pages ${listed} hold`;
  return [{ code: GAPS[gap].code, message: `${subject} ${GAPS[gap].message}` }];
}
