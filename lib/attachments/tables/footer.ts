import { isFilled, lineOf, textOf, type Row } from "./cell";
import { isValue, numberIn, type ColumnProfile } from "./column-profile";
import { filledCount } from "./header";

export const TOTAL_WORDS =
  "(?:(?:grand|sub)[- ]?)?(?:totals?|totale|totaal|sum|summe|gesamt|gesamtsumme|somme|suma|合計|合计|итого)";
const TOTAL = new RegExp(`^${TOTAL_WORDS}(?![\\p{L}\\d])`, "iu");

/** Whether its first words call it a total. */
export function isCalledTotal({ cells }: Row): boolean {
  return TOTAL.test(textOf(cells.find(isFilled)).trim()) && cells.some(isValue);
}

/** A company may be called Total, so a row is one only if it holds the sum of a column above it. */
export function addsUp({ cells }: Row, above: ColumnProfile[]): boolean {
  return cells.some((cell, column) =>
    above[column]?.numbers.some(({ mark, sum }) => {
      const value = Number(numberIn(cell, mark)?.value);
      return sum !== 0 && Math.abs(value - sum) <= 0.005 + Math.abs(sum) * 1e-9;
    }),
  );
}

/** A row of few words and no values. Only at the end of a table can it be a note. */
export function isSparse(row: Row, width: number): boolean {
  return width > 1 && filledCount(row) <= Math.max(width / 3, 1) && !row.cells.some(isValue);
}

/** Where the notes begin among the sparse rows that end a table, which follow row `position`. */
export function firstNote(rows: Row[], position: number, above: ColumnProfile[]): number {
  const afterGap = rows.findIndex(
    (row, at) => row.position > (rows[at - 1]?.position ?? position) + 1,
  );
  if (afterGap === 0) return 0;
  const holdsValues = (column: number): boolean => {
    const profile = above[column];
    return profile !== undefined && profile.filled > 0 && profile.values === profile.filled;
  };
  const clashes = ({ cells }: Row): boolean =>
    cells.some((cell, column) => isFilled(cell) && holdsValues(column));
  if (rows.some(clashes)) return 0;
  const prose = rows.findIndex((row) => /^[#*]|: |(?:\S+ ){4}/.test(lineOf(row)));
  return Math.min(...[afterGap, prose].filter((at) => at >= 0), rows.length);
}
