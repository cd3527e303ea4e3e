// Rows that sum up those above. A company may be called Total, so a name alone does not make one.
import { isFilled, textOf, type Row } from "./cell";
import { isValue, numberIn, type ColumnProfile, type NumberWay } from "./column-profile";

/** What each column had come to at the last subtotal. */
export type Sums = Map<NumberWay, Pick<NumberWay, "sum" | "count">>;

export const TOTAL_WORDS =
  "(?:(?:grand|sub)[- ]?)?(?:totals?|totale|totaal|sum|summe|zwischensumme|gesamt|gesamtsumme|insgesamt|overall|somme|suma|合計|合计|总计|小計|итого)";
const MEAN_WORDS = "averages?|avg|mean|durchschnitt|mittelwert|moyenne|promedio|média|平均|среднее";

// Excel's Subtotal command writes "North Total" and "North Average".
const called = (words: string): RegExp =>
  new RegExp(`^(?:${words})(?![\\p{L}\\d])| (?:${words}):?$`, "iu");
const TOTAL = called(`${TOTAL_WORDS}|all(?: \\p{L}+s)?$`);
const MEAN = called(MEAN_WORDS);
const STATISTIC =
  /^(?:min(?:imum)?|max(?:imum)?|median|count|anzahl|std\.? ?dev\w*|standard deviation)[.:]?$/i;

/** Whether its first filled cell calls it a total or an average. */
export function isCalledTotal({ cells }: Row): boolean {
  const label = textOf(cells.find(isFilled)).trim();
  return (TOTAL.test(label) || MEAN.test(label)) && cells.some(isValue);
}

export function isCalledStatistic({ cells }: Row): boolean {
  return STATISTIC.test(textOf(cells.find(isFilled)).trim()) && cells.some(isValue);
}

export function sumsOf(profiles: ColumnProfile[]): Sums {
  const ways = profiles.flatMap(({ numbers }) => numbers);
  return new Map(ways.map((way) => [way, { sum: way.sum, count: way.count }]));
}

/**
 * Whether it holds what its name says of a column above it: of all its `count` rows, or of those
 * since the last subtotal. A row with no name must hold a sum.
 */
export function sumsUp(row: Row, above: ColumnProfile[], subtotal: Sums, count: number): boolean {
  const label = textOf(row.cells.find(isFilled)).trim();
  const spans = (way: NumberWay): Pick<NumberWay, "sum" | "count">[] => {
    const { sum = 0, count = 0 } = subtotal.get(way) ?? {};
    return [way, { sum: way.sum - sum, count: way.count - count }];
  };
  const holds = (figures: (way: NumberWay) => number[], slack = 0): boolean =>
    row.cells.some((cell, column) =>
      above[column]?.numbers.some((way) => {
        const value = numberIn(cell, way.mark)?.value;
        return value && figures(way).some((figure) => isShownAs(figure, value, slack * way.count));
      }),
    );
  // Each of the figures above may be rounded too.
  if (TOTAL.test(label)) return holds((way) => spans(way).map(({ sum }) => sum), 1);
  if (MEAN.test(label)) return holds((way) => spans(way).map((it) => it.sum / it.count));
  if (STATISTIC.test(label)) {
    // Max is a name, whose figure may well equal the largest so far.
    if (count < 2 || /^max$/i.test(label)) return false;
    return holds((way) =>
      /^min/i.test(label) ? [way.least] : /^max/i.test(label) ? [way.most] : [way.count],
    );
  }
  return (
    isUnnamed(row, above, count) &&
    holds((way) => spans(way).flatMap((it) => (it.count > 1 ? it.sum : [])))
  );
}

/** As AutoSum leaves it: only numbers, and nothing in a first column that names all the rows above. */
function isUnnamed({ cells }: Row, above: ColumnProfile[], count: number): boolean {
  const first = above.findIndex(({ filled }) => filled > 0);
  if (isFilled(cells[first]) || above[first]?.filled !== count) return false;
  return cells.filter(isFilled).every((cell) => numberIn(cell, ".") ?? numberIn(cell, ","));
}

/** `roundings` counts those that went into the figure. Together they explain a hundredth of it at most. */
function isShownAs(figure: number, written: string, roundings: number): boolean {
  const half = 0.5 * 10 ** -(written.split(".")[1]?.length ?? 0);
  const slack = half + Math.min(half * roundings, Math.abs(figure) / 100) + Math.abs(figure) * 1e-9;
  return figure !== 0 && Math.abs(Number(written) - figure) <= slack;
}
