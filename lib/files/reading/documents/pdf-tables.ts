// A PDF has no tables either, only neighbouring lines whose phrases stand under each other.
import { isRightToLeft, phrasesOf, type Line, type Phrase } from "./pdf-lines";
import { rowText } from "./table-text";

type Row = Line & { phrases: Phrase[] };

interface Column {
  left: number;
  right: number;
  /** By row. */
  cells: Map<number, string>;
}

/** In sizes of the font. */
const TALLEST_ROW = 3.5;

/** The text of a page, with the rows of its tables as in Markdown, so that an empty cell shows. */
export function layOut(lines: Line[]): string {
  const rows = lines.map((line) => ({ ...line, phrases: phrasesOf(line) }));
  const written: string[] = [];
  for (let start = 0; start < rows.length;) {
    const block = rows.slice(start, tableEnd(rows, start));
    const columns = isTable(block) ? columnsOf(block) : [];
    const isLeftwards = isRightToLeft(block.flatMap(textsOf).join(""));
    for (const [at, row] of block.entries()) {
      const cells = columns.length > 1 ? columns.map((it) => it.cells.get(at)) : textsOf(row);
      if (isLeftwards) cells.reverse();
      written.push(columns.length > 1 ? rowText(cells) : cells.join(" "));
    }
    start += block.length;
  }
  return written.join("\n");
}

function isSplit({ phrases }: Row): boolean {
  return phrases.length > 1;
}

/** Justified prose has wide gaps too, but few of them, and they do not line up into a gutter. */
function isTable(block: Row[]): boolean {
  const rows = block.filter(isSplit);
  const gaps = rows.map(({ phrases, size }) =>
    phrases.slice(1).map(({ left }, at) => ({ left: phrases[at]?.right ?? 0, right: left, size })),
  );
  const isShared = (gap: { left: number; right: number }, other: typeof gap): boolean =>
    other.left < gap.right && gap.left < other.right;
  const aligned = gaps.filter((own, at) =>
    own.every((gap) =>
      [...(gaps[at - 1] ?? []), ...(gaps[at + 1] ?? [])].some((it) => isShared(gap, it)),
    ),
  );
  const isWide = gaps.flat().some(({ left, right, size }) => right - left > 1.5 * size);
  return aligned.length * 2 >= rows.length && aligned.length > 0 && (isWide || aligned.length > 2);
}

function textsOf({ phrases }: Row): string[] {
  return phrases.map(({ text }) => text);
}

/** A line of one phrase is a row if it lies in a later column, or is short and has rows below it. */
function tableEnd(rows: Row[], start: number): number {
  const [first, second] = rows[start]?.phrases ?? [];
  let end = start + 1;
  for (let at = end; first && second && at < Math.min(rows.length, end + 4); at++) {
    const [above, row] = [rows[at - 1], rows[at]] as [Row, Row];
    const [{ left, right }] = row.phrases as [Phrase];
    if (above.y < row.y || above.y - row.y > TALLEST_ROW * row.size) break;
    if (isSplit(row) || (left > first.right && at === end)) end = at + 1;
    else if (left < first.right && right > second.left) break;
  }
  return end;
}

function columnsOf(rows: Row[]): Column[] {
  const columns: Column[] = [];
  // The fullest rows go first, so that a phrase which spans columns cannot join them.
  const fullestFirst = [...rows.entries()].sort(
    ([, a], [, b]) => b.phrases.length - a.phrases.length,
  );
  for (const [at, { phrases }] of fullestFirst) {
    for (const { text, left, right } of phrases) {
      const [column, other] = columns.filter((it) => it.left < right && left < it.right);
      if (!column) {
        columns.push({ left, right, cells: new Map([[at, text]]) });
        columns.sort((a, b) => a.left - b.left);
        continue;
      }
      column.cells.set(at, `${column.cells.get(at) ?? ""} ${text}`);
      if (other) continue;
      column.left = Math.min(column.left, left);
      column.right = Math.max(column.right, right);
    }
  }
  return joinedToHeaders(columns);
}

/** Figures at the right of a column may not reach under its header, which is at the left. */
function joinedToHeaders(columns: Column[]): Column[] {
  const joined: Column[] = [];
  for (const column of columns) {
    const before = joined.at(-1);
    const isApart = !before || [...column.cells.keys()].some((at) => before.cells.has(at));
    const isBareHeader = column.cells.size === 1 && column.cells.has(0);
    if (isApart || (column.cells.has(0) && !isBareHeader)) joined.push(column);
    else for (const [at, text] of column.cells) before.cells.set(at, text);
  }
  return joined;
}
