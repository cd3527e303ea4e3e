import { damagedFile } from "../../refusals";
import { MOST_NOTES } from "../body";
import { isFilled, type Row } from "../cell";
import { columnsOf, findRegions, holdsTable } from "../regions";
import type { Region } from "../understand";

/** Rows count from 1 and columns from 0. Both ends are included. */
export interface Range {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** What Excel's "Format as Table" declares. */
export interface DeclaredTable extends Range {
  hasHeader: boolean;
  hasTotals: boolean;
}

const LAST_COLUMN = 16_383;

export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) {
    column = column * 26 + (reference.charCodeAt(at) & 31);
  }
  if (column < 1 || column > LAST_COLUMN + 1) throw damagedFile();
  return column - 1;
}

/** From a reference such as `A5:F15`. */
export function rangeOf(reference = ""): Range {
  const [first = "", last = first] = reference.replaceAll("$", "").split(":");
  const [top = 0, bottom = 0] = [first, last].map((cell) => Number(/\d+/.exec(cell)?.[0]));
  return { top, bottom, left: columnOf(first), right: columnOf(last) };
}

/**
 * A cell that is merged downwards gives its value to each row that holds anything. One that is merged
 * across stays in its first column. Returns the rows that now repeat a number.
 */
export function applyMerges(rows: Row[], merges: Range[]): number[] {
  const indexes = new Map(merges.length > 0 ? rows.map((row, at) => [row.position, at]) : []);
  const repeating: number[] = [];
  for (const { top, bottom, left, right } of merges) {
    const first = indexes.get(top) ?? -1;
    const cell = rows[first]?.cells[left] ?? "";
    for (let at = first, row; isFilled(cell) && (row = rows[at]) && row.position <= bottom; at++) {
      while (row.cells.length < left) row.cells.push("");
      row.cells[left] = cell;
      if (right > left) (row.spans ??= [])[left] = right - left + 1;
      if (at > first && typeof cell === "object") repeating.push(row.position);
    }
  }
  return repeating;
}

/** The declared tables exactly, and then any in the other cells, which are notes if they hold none. */
export function regionsOf(rows: Row[], tables: DeclaredTable[]): Region[] {
  const found = (among: Row[]): Region[] => findRegions(() => among).map((it) => ({ rows: it }));
  if (tables.length === 0) return found(rows);
  const isIn = ({ position }: Row, { top, bottom }: Range): boolean =>
    position >= top && position <= bottom;
  const rest = rows.flatMap((row) => {
    const here = tables.filter((table) => isIn(row, table));
    const cells = row.cells.map((cell, at) =>
      here.some((it) => at >= it.left && at <= it.right) ? "" : cell,
    );
    return cells.some(isFilled) ? { ...row, cells } : [];
  });
  const isNotes = rest.length <= MOST_NOTES && !holdsTable(rest);
  const declared = tables
    .toSorted((a, b) => a.top - b.top || a.left - b.left)
    .map((table, index): Region => {
      const { left, right, bottom, hasHeader, hasTotals } = table;
      const inside = columnsOf(
        rows.filter((row) => isIn(row, table)),
        left,
        right + 1,
      ).map((row) => ({
        ...row,
        isSummary: hasTotals ? row.position === bottom : row.isSummary,
      }));
      const notes = isNotes && index === 0 ? rest : [];
      return { rows: () => inside, declared: { hasHeader, notes } };
    });
  return isNotes ? declared : [...declared, ...found(rest)];
}
