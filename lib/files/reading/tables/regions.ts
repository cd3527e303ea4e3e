// A sheet or a CSV may hold several tables, under or beside each other.
import { isFilled, lineOf, textOf, type Row } from "./cell";
import { isValue, numberIn } from "./column-profile";
import { isMissing } from "./footer";
import { filledCount, findTop, isPeriod } from "./header";
import { isUsualName } from "./header-words";

/** Starts from the top at each call. */
export type Rows = () => Iterable<Row>;

/** Enough to tell whether rows begin a table. */
const OPENING_ROWS = 8;
const HEAD_ROWS = 60;

/** The rows of each table, with its titles and notes, in reading order. */
export function findRegions(rows: Rows): Rows[] {
  const starts = tableStarts(rows());
  if (starts.length === 0) return besideEachOther(rows);
  const bands: Row[][] = [[]];
  for (const row of rows()) {
    if (row.position === starts[bands.length - 1]) bands.push([]);
    bands.at(-1)?.push(row);
  }
  return bands.flatMap((band) => besideEachOther(() => band));
}

export function holdsTable(rows: Row[]): boolean {
  return [...openings(rows)].some((opening) => headerOf(opening) !== null);
}

export function firstFilled(rows: Iterable<Row>, count = HEAD_ROWS): Row[] {
  const head: Row[] = [];
  for (const row of rows) if (row.cells.some(isFilled) && head.push(row) === count) break;
  return head;
}

export function columnsOf(rows: Iterable<Row>, start: number, end?: number): Row[] {
  return Array.from(rows, (row) => ({
    ...row,
    cells: row.cells.slice(start, end),
    spans: row.spans?.slice(start, end),
  }));
}

/** The first rows of each stretch that has no blank row in it. */
function* openings(rows: Iterable<Row>): Generator<Row[]> {
  let opening: Row[] = [];
  let last = 0;
  for (const row of rows) {
    if (!row.cells.some(isFilled)) continue;
    if (row.position > last + 1 && opening.length > 0) {
      yield opening;
      opening = [];
    }
    if (opening.length < OPENING_ROWS) opening.push(row);
    last = row.position;
  }
  yield opening;
}

/** Where the second table and each later one begins. The same top again is a new page of one table. */
function tableStarts(rows: Iterable<Row>): number[] {
  const starts: number[] = [];
  let top: string[] | null = null;
  for (const opening of openings(rows)) {
    const header = headerOf(opening);
    if (!header && (top || opening.length < OPENING_ROWS)) continue;
    const lines = opening.slice(0, header ? opening.indexOf(header) + 1 : 1).map(lineOf);
    if (top && lines.every((line) => top?.includes(line))) continue;
    if (top && opening[0]) starts.push(opening[0].position);
    top = lines;
  }
  return starts;
}

/** Null unless the rows are evidently a header and its data, and not labelled facts or more data. */
function headerOf(rows: Row[]): Row | null {
  if (rows.length < 2) return null;
  const { titles, hasHeader } = findTop(rows);
  const [header, ...below] = rows.slice(titles);
  if (!hasHeader || !header || filledCount(header) < 2) return null;
  const isPair = filledCount(header) === 2;
  if (below.length < (isPair ? 2 : 1)) return null;
  const names = header.cells.map((cell) => textOf(cell).trim());
  if (names.some((name) => name.endsWith(":") || (isValue(name) && !isPeriod(name)))) return null;
  const namesValues = names.some((name, column) => {
    const under = below.slice(0, 2).map(({ cells }) => cells[column] ?? "");
    const isNumbers = under.every((cell) => numberIn(cell, ".") ?? numberIn(cell, ","));
    return name !== "" && !isMissing(name) && (isPair ? isNumbers : under.every(isValue));
  });
  return namesValues || names.filter(isUsualName).length * 2 > filledCount(header) ? header : null;
}

/** An empty column may also be a mere spacer, between columns that belong to the same rows. */
function besideEachOther(rows: Rows): Rows[] {
  const head = firstFilled(rows());
  const isEmpty = (column: number): boolean => !head.some(({ cells }) => isFilled(cells[column]));
  const width = Math.max(...head.map(({ cells }) => cells.length));
  for (let gap = 2; gap < width - 2; gap++) {
    if (!isEmpty(gap) || isEmpty(gap + 1)) continue;
    const [left, right] = [
      firstFilled(columnsOf(head, 0, gap)),
      firstFilled(columnsOf(head, gap + 1)),
    ];
    if (!headerOf(left.slice(0, OPENING_ROWS)) || !headerOf(right.slice(0, OPENING_ROWS))) continue;
    const [leftEnd, rightEnd] = [left.at(-1), right.at(-1)] as [Row, Row];
    const isSolid = rightEnd.position - (right[0]?.position ?? 0) <= right.length;
    const hasOwnLabels = leftEnd.cells.some(isValue) && !isValue(rightEnd.cells[0]);
    if (!isSolid || (leftEnd.position === rightEnd.position && !hasOwnLabels)) continue;
    const [first, rest] = [columnsOf(rows(), 0, gap + 1), columnsOf(rows(), gap + 1)];
    return [...findRegions(() => first), ...findRegions(() => rest)];
  }
  return [rows];
}
