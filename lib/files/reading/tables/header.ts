import { isFilled, lineOf, textOf, type Cell, type Row } from "./cell";
import { isValue } from "./column-profile";
import { isLikeRowsBelow } from "./header-doubt";

export interface Top {
  /** How many of the rows are titles. The header, or else the data, follows them. */
  titles: number;
  hasHeader: boolean;
}

const UNIT =
  /^(?:\(.+\)|\[.+\]|\p{Sc}|%|°[CF]|[kcm]?[mgls]|kWh?|h|min|pcs|lbs?|oz|in|ft|USD|EUR|GBP|CHF)$/u;
const LONGEST_NAME = 120;

export function filledCount({ cells }: Row): number {
  return cells.filter(isFilled).length;
}

/** Finds where the table begins among the first filled rows. */
export function findTop(rows: Row[]): Top {
  const usual = usualCount(rows);
  const index = firstFullRow(rows, usual);
  const [above, first] = [rows[index - 1], rows[index]];
  if (!first) return { titles: 0, hasHeader: false };
  const below = rows.slice(index + 1);
  const overUnits = [index - 1, index - 2].find((at) =>
    namesUnits(rows[at], rows[at + 1], rows[at + 2]),
  );
  if (overUnits !== undefined) return { titles: overUnits, hasHeader: true };
  const isData = looksLikeData(first, below);
  if (above && !above.cells.some(isValue) && !isRemark(above, first)) {
    // A header may have blank cells, and so be less full than its rows.
    const isAdjacent = above.position === first.position - 1;
    const count = filledCount(above);
    const isMarred = isAdjacent && first.cells.some((cell) => isValue(cell) && !isPeriod(cell));
    const fits =
      isData || isMarred
        ? count >= 2 || (isAdjacent && !isFilled(above.cells[0]))
        : isAdjacent &&
          count >= Math.max(Math.min(usual - 1, usual * 0.6), 2) &&
          !below.some(hasValue);
    if (fits) return { titles: index - 1, hasHeader: true };
  }
  // Without a header to set them apart, short rows at the top may be data.
  if (isData && rows.slice(0, index).some(hasValue))
    return { titles: 0, hasHeader: !hasValue(rows[0]) };
  return { titles: index, hasHeader: !isData && (index > 0 || !isLikeRowsBelow(first, below)) };
}

/** A wordy title may be as full as the data, but is less full than a header between them. */
function firstFullRow(rows: Row[], usual: number): number {
  const isFull = (row: Row, at: number): boolean =>
    filledCount(row) >= usual && !isRemark(row, rows[at + 1]);
  const first = Math.max(rows.findIndex(isFull), 0);
  const data = rows.findIndex((row, at) => at >= first && hasValue(row));
  const counts = data > first && data < first + 6 ? rows.slice(first, data).map(filledCount) : [0];
  const fullest = Math.max(...counts);
  const isGapped = rows[first]?.cells.slice(1).some((cell) => !isFilled(cell));
  return isGapped ? first + counts.indexOf(fullest) : first;
}

/** Such as `kg` and `(EUR)` under a header, and over the numbers that they belong to. */
export function isUnitsRow(row: Row | undefined, next: Row | undefined): boolean {
  if (!row || !next || hasValue(row)) return false;
  const overValues = row.cells.filter((cell, at) => isFilled(cell) && isValue(next.cells[at]));
  const units = overValues.map((cell) => textOf(cell).trim()).filter((text) => text !== "-");
  if (overValues.length > 1 && /^[- ]+$/.test(lineOf(row))) return true;
  // "shirt, m" is a size.
  const isNamed = /^(?!units?$)\p{L}{3}/iu.test(textOf(row.cells[0]).trim());
  if (isNamed && units.every((text) => /^[a-z]$/.test(text))) return false;
  return units.length > 0 && units.every((text) => UNIT.test(text));
}

/** Whether a header with blank cells stands over its units. A title stands over names instead. */
function namesUnits(header?: Row, units?: Row, next?: Row): boolean {
  if (!header || !units || header.position !== units.position - 1 || hasValue(header)) return false;
  const under = header.cells.flatMap((cell, at) =>
    isFilled(cell) ? [textOf(units.cells[at]).trim()] : [],
  );
  const isUnit = (text: string): boolean => UNIT.test(text) || /^(?:-|units?)?$/i.test(text);
  return under.length > 1 && under.every(isUnit) && isUnitsRow(units, next);
}

function hasValue(row: Row | undefined): boolean {
  return row?.cells.some(isValue) ?? false;
}

/** How many cells a row of the table fills. */
function usualCount(rows: Row[]): number {
  const counts = rows.map(filledCount);
  const frequency = (count: number): number => counts.filter((other) => other === count).length;
  const [usual = 1] = [...new Set(counts)].sort((a, b) => frequency(b) - frequency(a) || b - a);
  if (usual > 1) return usual;
  const wide = rows.filter((row) => filledCount(row) > 1);
  const isHeaded = wide[0] && rows.indexOf(wide[0]) < 10 && !hasValue(wide[0]);
  // Titles outnumber the rows of a very short table, but not its place at the end.
  return isHeaded && (wide.length > 1 || wide[0] === rows[0]) ? 2 : 1;
}

/** "# Exported today", or "Account:, 123" over a gap or another such line. */
function isRemark(row: Row, next: Row | undefined): boolean {
  if (!next) return false;
  const isApart = next.position > row.position + 1;
  const count = filledCount(row);
  if (/^# \S/.test(textOf(row.cells[0])) && !/^# of /.test(lineOf(row))) return true;
  if (count === 2 && textOf(row.cells[0]).trim().endsWith(":"))
    return isValue(row.cells[1]) || isApart;
  return count === 1 && isApart && row.position <= 3 && /\s/.test(lineOf(row)) && !hasValue(next);
}

function looksLikeData(row: Row, below: Row[]): boolean {
  const filled = row.cells.flatMap((cell, column) => (isFilled(cell) ? [{ cell, column }] : []));
  const values = filled.filter(({ cell }) => isValue(cell) || /^0\d+$/.test(textOf(cell)));
  if (values.length === 0) return false;
  const under = (column: number): Cell[] =>
    below.map(({ cells }) => cells[column] ?? "").filter(isFilled);
  const namesValues = filled.some(({ cell, column }) => {
    const cells = under(column);
    const isWord = !isValue(cell) && !/^(?:n\/?a|null|-|0\d+)$/i.test(textOf(cell));
    return isWord && cells.length > 0 && cells.every(isValue);
  });
  // Years and dates head the columns of a cross table.
  const namesPeriods = values.every(
    ({ cell, column }) => isPeriod(cell) && under(column).some((other) => !isPeriod(other)),
  );
  return !namesValues && !namesPeriods;
}

export function isPeriod(cell: Cell): boolean {
  return /^(?:19|20)\d\d$|^\d+([-/.])\d+\1\d+|[a-z]{3}/i.test(textOf(cell).trim());
}

/** Names that are not empty and, to SQL, which ignores case, distinct. */
export function columnNames(header: Cell[], width: number): string[] {
  const written = Array.from({ length: width }, (_, column) =>
    textOf(header[column])
      .replace(/[\s\p{Cc}]+/gu, " ")
      .replace(/\u200b/g, "")
      .trim()
      .slice(0, LONGEST_NAME),
  );
  const reserved = new Set(written.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return written.map((own, column) => {
    const base = own || `column_${column + 1}`;
    const isFree = (name: string): boolean =>
      !taken.has(name.toLowerCase()) && (name === own || !reserved.has(name.toLowerCase()));
    let name = base;
    for (let count = 2; !isFree(name); count++) name = `${base}_${count}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
