import type { Warning } from "@/lib/core/errors";
import { isFilled, listedRows, textOf, type Row } from "./cell";
import { isValue } from "./column-profile";

export interface Dialect {
  separator: string;
  /** Whether the first line is Excel's `sep=;`. */
  isDeclared: boolean;
  /** Whether a space follows every separator, as part of it. */
  isSpaced?: boolean;
}

const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE_CHARACTERS = 64 * 1024;
const SAMPLE_ROWS = 200;
const [QUOTE, SPACE, CR, LF] = [34, 32, 13, 10];

export function findDialect(text: string): Dialect {
  const declared = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(text)?.[1];
  if (declared) return { separator: declared, isDeclared: true };
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const [best] = SEPARATORS.map((separator) => ({ separator, score: scoreOf(sample, separator) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  // In a file of one column, commas belong to the values.
  const absent = [",", ...SEPARATORS].find((separator) => !sample.includes(separator));
  const dialect = { separator: best?.separator ?? absent ?? ",", isDeclared: false };
  const later = firstRows(sample, dialect.separator)
    .slice(1)
    .flatMap(({ cells }) => cells.slice(1));
  const spaced = later.filter((cell) => textOf(cell).startsWith(" ")).length;
  const quoted = sample.replaceAll(' "', '"').split(`${dialect.separator}"`).length - 1;
  const filled = later.filter((cell) => cell !== "").length;
  return { ...dialect, isSpaced: spaced > 0 && spaced + quoted >= Math.max(filled, 2) };
}

function firstRows(sample: string, separator: string): Row[] {
  const rows: Row[] = [];
  for (const row of delimitedRows(sample, { separator, isDeclared: false })) {
    if (row.cells.some(isFilled) && rows.push(row) === SAMPLE_ROWS) break;
  }
  return rows;
}

/** The share of rows that it splits into the same number of cells. Zero if it is no separator. */
function scoreOf(sample: string, separator: string): number {
  const rows = firstRows(sample, separator);
  const split = rows.filter(({ cells }) => cells.length > 1);
  const [first] = split;
  if (rows.length === 0) return Number(sample.includes(separator));
  if (!first || (first !== rows[0] && isOneColumn(rows, split, separator))) return 0;
  const counts = new Map<number, number>();
  for (const { cells } of split) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [0, 0];
  const torn = split.filter(({ cells }) => cells.some((cell) => /^"|"$|\t/.test(textOf(cell))));
  const share = (count + split.length - torn.length) / rows.length;
  // Commas also stand in numbers and names, so they lose a tie.
  return share + (separator === "," ? 0 : 0.01) + Math.min(width, 9) / 10_000;
}

/** The first line does not split: either it is a title, or it heads the only column. */
function isOneColumn(rows: Row[], split: Row[], separator: string): boolean {
  const isNumber = ({ cells }: Row): boolean => isValue(cells.map(textOf).join(separator));
  if (split.every(isNumber)) return true;
  const fromFirstSplit = rows.length - rows.findIndex(({ cells }) => cells.length > 1);
  return split.length < 2 || split.length * 2 <= fromFirstSplit;
}

/**
 * Any line ending. A quote that does not enclose a whole cell is an ordinary character, and the row
 * of one that opens a cell is added to `unclosed`.
 */
export function* delimitedRows(
  text: string,
  { separator, isDeclared, isSpaced }: Dialect,
  unclosed = new Set<number>(),
): Generator<Row> {
  const mark = separator.charCodeAt(0);
  const endsCell = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code === mark || code === LF || code === CR || at >= text.length;
  };
  const skipSpaces = (from: number): number => {
    let at = from;
    while (mark !== SPACE && text.charCodeAt(at) === SPACE) at++;
    return at;
  };
  let position = isDeclared ? 0 : 1;
  let cells: string[] = [];
  for (let at = 0; at < text.length || cells.length > 0; at++) {
    const open = skipSpaces(at);
    const close = text.charCodeAt(open) === QUOTE ? closingQuote(text, open) : -1;
    if (close >= 0 && endsCell(skipSpaces(close + 1))) {
      cells.push(text.slice(open + 1, close).replaceAll('""', '"'));
      at = skipSpaces(close + 1);
    } else {
      const start = isSpaced && cells.length > 0 ? open : at;
      if (text.charCodeAt(open) === QUOTE) unclosed.add(position);
      while (!endsCell(at)) at++;
      cells.push(text.slice(start, at));
    }
    if (text.charCodeAt(at) === mark) continue;
    if (text.charCodeAt(at) === CR && text.charCodeAt(at + 1) === LF) at++;
    if (position > 0) yield { position, cells };
    position++;
    cells = [];
  }
}

function closingQuote(text: string, open: number): number {
  let at = text.indexOf('"', open + 1);
  while (at >= 0 && text.charCodeAt(at + 1) === QUOTE) at = text.indexOf('"', at + 2);
  return at;
}

export function quoteWarnings(unclosed: number[]): Warning[] {
  const message = `A quote does not enclose its cell, and was kept as text: ${listedRows(unclosed)}.`;
  return unclosed.length > 0 ? [{ code: "stray_quote", message }] : [];
}
