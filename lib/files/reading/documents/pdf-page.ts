import { getResolvedPDFJS, type getDocumentProxy } from "unpdf";

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf["getPage"]>>;
type Item = Extract<Awaited<ReturnType<Page["getTextContent"]>>["items"][number], { str: string }>;

export interface PageText {
  text: string;
  /** Why some of what it shows is not in the text. */
  gap: "picture" | "damaged" | null;
}

/** A scanned page often has a stamp or a page number as text, and nothing else. */
const STAMP_CHARACTERS = 40;

export async function readPage(pdf: Pdf, number: number): Promise<PageText> {
  try {
    const page = await pdf.getPage(number);
    const items = (await page.getTextContent()).items.filter((item) => "str" in item);
    const pieces = items.map(
      (item, index) =>
        (isRaised(item, items[index - 1]) ? "^" : "") + item.str + (item.hasEOL ? "\n" : ""),
    );
    const text = [pieces.join("").trim(), ...(await filledFields(page))].join("\n").trim();
    const isPicture = text.length < STAMP_CHARACTERS && (await showsPicture(page, text === ""));
    page.cleanup();
    return { text, gap: isPicture ? "picture" : null };
  } catch {
    return { text: "", gap: "damaged" };
  }
}

/** Unmarked, a footnote's number or an exponent would read as one more digit of the figure before it. */
function isRaised(item: Item, before: Item | undefined): boolean {
  if (!before || before.hasEOL || !/^[\d−-]/.test(item.str) || !/\d/.test(before.str.slice(-1)))
    return false;
  const rise = Number(item.transform[5]) - Number(before.transform[5]);
  return item.height < 0.9 * before.height && rise > 0.15 * before.height;
}

/** What was typed into a form is no part of the page's own text. */
async function filledFields(page: Page): Promise<string[]> {
  const annotations: { fieldName?: string; alternativeText?: string; fieldValue?: unknown }[] =
    await page.getAnnotations();
  const lines = annotations.flatMap(({ fieldName, alternativeText, fieldValue }) => {
    const value = [fieldValue]
      .flat()
      .filter((part) => typeof part === "string")
      .join(", ");
    return value && value !== "Off" ? [`${alternativeText || fieldName}: ${value}`] : [];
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
