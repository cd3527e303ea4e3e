// A header of several rows.
import { isFilled, textOf, type Row } from "./cell";
import { isValue } from "./column-profile";
import { isMissing } from "./footer";
import { isPeriod, isUnitsRow } from "./header";

/** The rows of the header to which the one at `index` belongs. */
export function headerTiers(rows: Row[], index: number): Row[] {
  let [top, bottom] = [index, index];
  while (top > 0 && isTier(rows.slice(top - 1))) top--;
  while (isTier(rows.slice(bottom))) bottom++;
  return rows.slice(top, bottom + 1);
}

/** One row with names such as "2026 Q1". */
export function joinTiers(tiers: Row[]): Row | null {
  const last = tiers.at(-1);
  if (!last || tiers.length === 1) return last ?? null;
  const width = Math.max(...tiers.map(({ cells }) => cells.length));
  const names = tiers.map((row) => (row === last ? textsOf(row) : spread(row, last)));
  const cells = Array.from({ length: width }, (_, column) =>
    [...new Set(names.map((tier) => tier[column]).filter(Boolean))].join(" "),
  );
  return { position: last.position, cells };
}

function textsOf({ cells }: Row): string[] {
  return cells.map((cell) => textOf(cell).trim());
}

/** The name over each column. Where no merge says how far one reaches, it does up to the next. */
function spread(upper: Row, lower: Row): string[] {
  const names = textsOf(upper);
  let [name, reach] = ["", 0];
  return Array.from({ length: Math.max(names.length, lower.cells.length) }, (_, column) => {
    const isNamed = isFilled(lower.cells[column]);
    if (names[column]) {
      name = names[column];
      reach = upper.spans?.[column] ?? (isNamed && !upper.spans ? Infinity : 1);
    } else if (!isNamed) reach = 0;
    return reach-- > 0 ? name : "";
  });
}

function isNames({ cells }: Row): boolean {
  return cells.every((cell) => (isValue(cell) ? isPeriod(cell) : !textOf(cell).endsWith(":")));
}

/** Whether the first of the rows and the second belong to one header. */
function isTier([upper, lower, next, later]: Row[]): boolean {
  if (!upper || !lower || lower.position !== upper.position + 1) return false;
  if (!isNames(upper) || !isNames(lower)) return false;
  return (
    headsGroups(upper, lower, next) ||
    (next !== undefined && wraps(upper, lower, [next, later ?? next]))
  );
}

/** Names that go on in a second row, such as "Unit" over "price", which fits no column of values. */
function wraps(upper: Row, lower: Row, data: Row[]): boolean {
  const names = textsOf(lower);
  if (names.some((name, at) => name && !isFilled(upper.cells[at])) || isUnitsRow(lower, data[0]))
    return false;
  const overValues = [...names.entries()].filter(
    ([at, name]) => name && data.every(({ cells }) => isValue(cells[at])),
  );
  const isData = ([at, name]: [number, string]): boolean =>
    isMissing(name) || (isValue(name) && data.some(({ cells }) => isPeriod(cells[at] ?? "")));
  if (overValues.length === 0 || overValues.some(isData)) return false;
  const isUnnamed = names[0] === "" && isFilled(upper.cells[0]) && isFilled(data[0]?.cells[0]);
  return isUnnamed || new Set(overValues.map(([, name]) => name)).size > 1;
}

/** Each of its cells stands over several names, or is itself the name of its column. A title does not. */
function headsGroups(upper: Row, lower: Row, next: Row | undefined): boolean {
  const [over, names] = [spread(upper, lower), textsOf(lower)];
  const isOwn = (name: string, column: number): boolean => (names[column] || name) === name;
  const isUnder = (name: string, column: number): boolean =>
    name !== "" && over[column] === name && !isOwn(name, column);
  const isGroup = (name: string, column: number): boolean =>
    isUnder(name, column) && (isUnder(name, column - 1) || isUnder(name, column + 1));
  if (!over.some(isGroup) || !over.every((it, at) => !it || isOwn(it, at) || isGroup(it, at)))
    return false;

  const filled = names.filter(Boolean);
  const isRepeating = new Set(filled).size < filled.length;
  const reachesDown = over.some((name, column) => name !== "" && isOwn(name, column));
  if (reachesDown) return isRepeating || !isUnitsRow(lower, next);
  const groups = new Set(over.filter(Boolean)).size;
  const startsLater = over.findIndex(Boolean) > names.findIndex(Boolean);
  const isOverValues =
    next?.cells.some((cell, at) => isValue(cell) && isFilled(names[at])) ?? false;
  if (groups === 1) return startsLater && (upper.spans !== undefined || isRepeating);
  return upper.spans !== undefined || (isOverValues && (isRepeating || startsLater));
}
