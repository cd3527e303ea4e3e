import { getResolvedPDFJS, type getDocumentProxy } from "unpdf";
import { linesOf, phrasesOf, RIGHT_TO_LEFT, type Line, type Piece } from "./pdf-lines";
import { layOut } from "./pdf-tables";

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf["getPage"]>>;
type Item = Extract<Awaited<ReturnType<Page["getTextContent"]>>["items"][number], { str: string }>;

export interface PageText {
  text: string;
  /** Why some of what it shows is not in its own text. */
  gap: "picture" | "damaged" | "transcribed" | null;
  /** The lines that are set larger than the rest, with their sizes. */
  headings?: Map<string, number>;
}

interface Annotation {
  subtype?: string;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: unknown;
  contentsObj?: { str: string };
}

/** A scanned page often has a stamp or a page number as text, and nothing else. */
const STAMP_CHARACTERS = 40;
/** Ligatures, and the shapes that an Arabic letter takes by its place in a word. */
const LETTER_SHAPES = /[\ufb00-\ufdff\ufe70-\ufefc]+/g;

// Without this method, which Node 20 lacks, PDF.js lists nothing that a page draws after its first font.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    value(this: ArrayBuffer, length?: number): ArrayBuffer {
      return this.slice(0, length);
    },
  });
}

export async function readPage(pdf: Pdf, number: number): Promise<PageText> {
  try {
    const page = await pdf.getPage(number);
    // PDF.js would take a ligature apart before it turns a word around, and so swap its letters.
    const content = await page.getTextContent({ disableNormalization: true });
    const items = content.items.filter((item) => "str" in item).filter(({ str }) => str.trim());
    if (items.some(({ str }) => str.match(RIGHT_TO_LEFT))) await mendLigatures(page, items);
    const lines = linesOf(items.map(pieceOf));
    const body = layOut(lines);
    const text = [body, ...(await annotationsOf(page))].join("\n").trim();
    const isPicture = text.length < STAMP_CHARACTERS && (await showsPicture(page, text === ""));
    page.cleanup();
    return { text, gap: isPicture ? "picture" : null, headings: headingsOf(lines) };
  } catch {
    return { text: "", gap: "damaged" };
  }
}

function headingsOf(lines: Line[]): Map<string, number> {
  const bySize = lines.toSorted((a, b) => a.size - b.size);
  const usual = bySize[Math.floor((lines.length - 1) / 2)]?.size ?? 0;
  const large = lines.filter(({ pieces }) => pieces.every(({ size }) => size > 1.12 * usual));
  const entries = large.map((line): [string, number] => [
    phrasesOf(line)
      .map(({ text }) => text)
      .join(" "),
    Math.round(line.size),
  ]);
  return new Map(entries.filter(([text]) => /\p{L}/u.test(text) && !/[.,;]$/.test(text)));
}

function pieceOf({ str, dir, transform, width, height }: Item): Piece {
  const [a = 1, b = 0, , , x = 0, y = 0] = transform as number[];
  const isVertical = dir === "ttb";
  const angle = Math.atan2(b, a) - (isVertical ? Math.PI / 2 : 0);
  const [length, size] = isVertical ? [height, width] : [width, height];
  const left = x * Math.cos(angle) + y * Math.sin(angle);
  return {
    text: str.replace(LETTER_SHAPES, (shapes) => shapes.normalize("NFKC")),
    left,
    right: left + length,
    y: y * Math.cos(angle) - x * Math.sin(angle),
    size: size || 1,
    angle: Math.round(angle * 10),
  };
}

/** A glyph may stand for several letters, such as lam and alef, which turning a word around swaps too. */
async function mendLigatures(page: Page, items: Item[]): Promise<void> {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList();
  const glyphs = (argsArray as [{ unicode?: string }[]][])
    .flatMap((given, at) => (fnArray[at] === OPS.showText ? given[0] : []))
    .map((glyph): string[] => glyph?.unicode?.match(RIGHT_TO_LEFT) ?? []);
  const drawn = glyphs.flat().join("");
  const mended = glyphs.flatMap((letters) => letters.toReversed());
  let from = 0;
  for (const item of items) {
    const letters = item.str.match(RIGHT_TO_LEFT)?.reverse().join("") ?? "";
    const start = drawn.indexOf(letters, from);
    if (start < 0) continue;
    let at = (from = start + letters.length);
    item.str = item.str.replace(RIGHT_TO_LEFT, (letter) => mended[--at] ?? letter);
  }
}

/** What was typed into a form or a comment is no part of the page's own text. */
async function annotationsOf(page: Page): Promise<string[]> {
  const annotations: Annotation[] = await page.getAnnotations();
  const lines = annotations.flatMap(({ subtype = "", contentsObj, fieldValue, ...field }) => {
    if (contentsObj?.str && !/^(Link|Widget|Popup)$/.test(subtype))
      return `Comment: ${contentsObj.str}`;
    const value = [fieldValue]
      .flat()
      .filter((part) => typeof part === "string")
      .join(", ");
    return value && value !== "Off" ? `${field.alternativeText || field.fieldName}: ${value}` : [];
  });
  return [...new Set(lines)];
}

/** Letters may also be drawn as outlines, so on a page with no text any drawing counts. */
async function showsPicture(page: Page, hasNoText: boolean): Promise<boolean> {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray } = await page.getOperatorList();
  const drawings = hasNoText ? [OPS.constructPath] : [];
  const pictures = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  return [...pictures, ...drawings].some((operation) => fnArray.includes(operation));
}
