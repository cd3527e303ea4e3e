import { isFilled, textOf, type Row } from "./cell";
import { isValue, numberIn, type ColumnProfile, type NumberWay } from "./column-profile";
import { TOTAL_WORDS } from "./footer";

/** What each column added up to at an earlier row. */
export type Sums = Map<NumberWay, number>;

// Excel's Subtotal command writes "North Total".
const TOTAL = new RegExp(`^${TOTAL_WORDS}(?![\\p{L}\\d])| ${TOTAL_WORDS}:?$`, "iu");

/** Whether its first filled cell calls it a total. */
export function isCalledTotal({ cells }: Row): boolean {
  return TOTAL.test(textOf(cells.find(isFilled)).trim()) && cells.some(isValue);
}

export function sumsOf(profiles: ColumnProfile[]): Sums {
  return new Map(profiles.flatMap(({ numbers }) => numbers.map((way) => [way, way.sum])));
}

/**
 * A company may be called Total, so a row is one only if it holds the sum of a column above it:
 * of all its rows, or of those since the last subtotal.
 */
export function addsUp({ cells }: Row, above: ColumnProfile[], subtotal: Sums): boolean {
  return cells.some((cell, column) =>
    above[column]?.numbers.some((way) => {
      const value = Number(numberIn(cell, way.mark)?.value);
      return [way.sum, way.sum - (subtotal.get(way) ?? 0)].some(
        (sum) => sum !== 0 && Math.abs(value - sum) <= 0.005 + Math.abs(sum) * 1e-9,
      );
    }),
  );
}

/** As AutoSum leaves it: sums, and no name in a first column that names all `count` rows above. */
export function isBareTotal(row: Row, above: ColumnProfile[], count: number): boolean {
  const isUnnamed = !isFilled(row.cells[0]) && count > 1 && above[0]?.filled === count;
  return isUnnamed && addsUp(row, above, new Map());
}
