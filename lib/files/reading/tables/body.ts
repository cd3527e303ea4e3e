// Sorts the rows under the header into data and the rest, and profiles the columns of the data.
import { StepError } from "@/lib/core/errors";
import { isFilled, textOf, type Row } from "./cell";
import { ColumnProfile } from "./column-profile";
import { firstNote, isNoteLike, isSparse } from "./footer";
import { filledCount } from "./header";
import { isCalledStatistic, isCalledTotal, sumsOf, sumsUp, type Sums } from "./totals";

export interface Body {
  profiles: ColumnProfile[];
  /** Rows that are not data, by the reason. */
  aside: Record<"title" | "note" | "total" | "repeat", Row[]>;
  /** The positions of rows that are data, but odd. */
  odd: Record<"short" | "long" | "total", number[]>;
}

export const MOST_NOTES = 50;
const MOST_COLUMNS = 2000;

function checkWidth({ position, cells }: Row): void {
  if (cells.length <= MOST_COLUMNS) return;
  const message = `Row ${position} has more than ${MOST_COLUMNS} columns. Attach only those you need.`;
  throw new StepError("file_too_large", message);
}

export interface Start {
  /** The position from which rows may be data. */
  start: number;
  /** The header, or else the first row of data. */
  first: Row;
  /** Each row of the header. */
  tiers: Row[];
  /** Whether the rows are known to hold no notes. */
  isDeclared: boolean;
}

export function scan(rows: Iterable<Row>, { start, first, tiers, isDeclared }: Start): Body {
  checkWidth(first);
  const profiles = first.cells.map(() => new ColumnProfile());
  const aside: Body["aside"] = { title: [], note: [], total: [], repeat: [] };
  const odd: Body["odd"] = { short: [], long: [], total: [] };
  const width = first.cells.findLastIndex(isFilled) + 1;
  const named = filledCount(first);
  let last = first.position;
  let count = 0;
  // Some programs put a blank line after every row, so a gap is a step longer than the shortest.
  let step = Infinity;
  let subtotal: Sums = new Map();
  let followsTotal = false;
  // What may be notes is held back until it is known whether more data follows.
  let held: Row[] = [];

  function keep(row: Row): void {
    const { position, cells } = row;
    checkWidth(row);
    if (followsTotal) subtotal = sumsOf(profiles);
    if (isCalledTotal(row)) odd.total.push(position);
    while (profiles.length < cells.length) profiles.push(new ColumnProfile());
    cells.forEach((cell, column) => profiles[column]?.add(cell));
    if (cells.length < width) odd.short.push(position);
    if (cells.findLastIndex(isFilled) >= first.cells.length) odd.long.push(position);
    if (position > last) step = Math.min(step, position - last);
    last = position;
    count++;
    followsTotal = false;
  }

  function isTotal(row: Row, isApart: boolean): boolean {
    if (count === 0) return false;
    if (row.isSummary || sumsUp(row, profiles, subtotal, count)) return true;
    // A median cannot be checked, but stands with the other figures below a table.
    return (followsTotal || (isApart && count > 1)) && isCalledStatistic(row);
  }

  for (const row of rows) {
    if (row.position < start || !row.cells.some(isFilled)) continue;
    const isApart = held.length > 0 || row.position > last + step;
    if (isTotal(row, isApart)) {
      aside.total.push(row);
      followsTotal = true;
    } else if (isRule(row) || (named > 1 && tiers.some((tier) => repeats(row, tier)))) {
      aside.repeat.push(row);
    } else if (
      !isDeclared &&
      (isSparse(row, named) || (named > 1 && isNoteLike(row, profiles, isApart)))
    ) {
      held.push(row);
    } else {
      held.forEach(keep);
      if (held.length > 0) held = [];
      keep(row);
    }
  }
  const hasData = last > first.position || tiers.length === 0;
  const gap = held.findIndex((row, at) => row.position > (held[at - 1]?.position ?? last) + step);
  const end = held.length > MOST_NOTES || !hasData ? held.length : firstNote(held, gap, profiles);
  held.slice(0, end).forEach(keep);
  aside.note = held.slice(end);
  return { profiles, aside, odd };
}

/** The line under the header of a table in Markdown, or of one that a database printed. */
function isRule({ cells }: Row): boolean {
  return cells.every((cell) => typeof cell === "string" && /^\s*(?::?-{3,}:?\s*)?$/.test(cell));
}

function repeats(row: Row, header: Row): boolean {
  const isSame = header.cells.every((cell, column) => textOf(cell) === textOf(row.cells[column]));
  return isSame && filledCount(row) === filledCount(header);
}
