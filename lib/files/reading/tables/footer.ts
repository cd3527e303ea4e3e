import { isFilled, lineOf, textOf, type Cell, type Row } from "./cell";
import { isValue, type ColumnProfile } from "./column-profile";
import { readDate } from "./dates";
import { filledCount } from "./header";

const LABEL = /^[#*]|:(?: |$)/;
const MISSING = /^(?:n\.?\/?a\.?|nan|null|none|tbd|[-–.?]+|#[A-Z/\d]+[!?]?)$/i;

export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

/** A row of few words and no values. Only at the end of a table can it be a note. */
export function isSparse(row: Row, width: number): boolean {
  return width > 1 && filledCount(row) <= Math.max(width / 3, 1) && !row.cells.some(isValue);
}

/**
 * A fuller row that is a note if no data follows, such as "Prepared by, Jane": it has a label or
 * stands apart, and puts words, but nothing that belongs there, in the columns of values.
 */
export function isNoteLike(row: Row, above: ColumnProfile[], isApart: boolean): boolean {
  const label = textOf(row.cells[0]).trim();
  if (!isApart && !LABEL.test(label)) return false;
  if (label.endsWith(":") && above.length > 2 && filledCount(row) === 2) return true;
  return clashes(row, above) && !row.cells.some((cell, column) => belongs(cell, above[column]));
}

/** Where the notes begin among the rows that end a table. `gap` is the first that stands apart. */
export function firstNote(rows: Row[], gap: number, above: ColumnProfile[]): number {
  const first = rows.findIndex(
    (row, at) => at === gap || clashes(row, above) || /^[#*]|: |(?:\S+ ){4}/.test(lineOf(row)),
  );
  return first < 0 ? rows.length : first;
}

function holdsValues(profile: ColumnProfile | undefined): profile is ColumnProfile {
  return profile !== undefined && profile.filled > 0 && profile.values === profile.filled;
}

function belongs(cell: Cell, profile: ColumnProfile | undefined): boolean {
  if (!holdsValues(profile)) return false;
  const text = textOf(cell).trim();
  if (!isValue(cell)) return isMissing(text);
  const isDate = (readDate(text, "day") ?? readDate(text, "month")) !== null;
  return !isDate || profile.numbers.length === 0;
}

function clashes({ cells }: Row, above: ColumnProfile[]): boolean {
  return cells.some(
    (cell, column) => isFilled(cell) && holdsValues(above[column]) && !belongs(cell, above[column]),
  );
}
