import { sqlName, sqlString } from "@/lib/files/reading/tables/sql-text";
import type { ColumnProfile, TableProfile } from "./table-profile";
import type { Word } from "./table-question";
import { isFiller, TIME_WORDS, wordSet } from "./words";

const MONTHS = [...TIME_WORDS].slice(-12);
const NUMBER = /^-?\d+(,\d{3})*(\.\d+)?$/;
const LINKS = wordSet("is are was equals of than the =");
const VALUE_LEADS = wordSet("in for from at the");
const COMPARISONS = new Map([
  ...["over", "above", "greater", "more", ">"].map((word) => [word, ">"] as const),
  ...["under", "below", "less", "fewer", "<"].map((word) => [word, "<"] as const),
  [">=", ">="],
  ["<=", "<="],
]);

/** The conditions that a question states. `isPlain` tells the words that are never a value. */
export function filtersIn(
  words: Word[],
  table: TableProfile,
  isPlain: (word: Word) => boolean,
): string[] {
  const labelled = words.flatMap((_, index) => labelledFilter(words, index, isPlain) ?? []);
  return [...labelled, ...dateFilters(words, table), ...bareFilters(words, table, isPlain)];
}

/** "Region is North", "amount over 100". */
function labelledFilter(
  words: Word[],
  index: number,
  isPlain: (word: Word) => boolean,
): string | null {
  const { column } = words[index] ?? {};
  if (!column) return null;
  const end = words.findIndex(
    ({ lower }, at) => at > index && !LINKS.has(lower) && !COMPARISONS.has(lower),
  );
  const value = words[end];
  if (!value || value.column || value.isUsed) return null;
  const links = words.slice(index + 1, end).map(({ lower }) => lower);
  const operator = links.map((link) => COMPARISONS.get(link)).find(Boolean);
  const isNumber = column.kind === "number" && NUMBER.test(value.text);
  const isStated = links.some((link) => link === "is" || link === "=" || link === "equals");
  const isText =
    column.kind === "text" &&
    !operator &&
    (looksNamed(value) || (isStated && !isPlain(value) && !isFiller(value.lower)));
  if (!isNumber && !isText) return null;
  for (const word of words.slice(index, end + 1)) word.isUsed = true;
  if (isNumber)
    return `${sqlName(column.name)} ${operator ?? "="} ${value.text.replaceAll(",", "")}`;
  return `${lowered(column)} = ${sqlString(nameFrom(words, end))}`;
}

function dateFilters(words: Word[], { columns }: TableProfile): string[] {
  const [date, ...others] = columns.filter(({ kind }) => kind === "date");
  if (!date || others.length > 0) return [];
  return words.flatMap((word, index) => {
    const before = words[index - 1]?.lower ?? "";
    if (word.isUsed || word.column || (before !== "in" && !MONTHS.includes(before))) return [];
    const month = MONTHS.indexOf(word.lower) + 1;
    if (month === 0 && !/^(19|20)\d\d$/.test(word.text)) return [];
    word.isUsed = true;
    const name = sqlName(date.name);
    return month > 0 ? `month(${name}) = ${month}` : `year(${name}) = ${word.text}`;
  });
}

/** "In Berlin" names no column, so any column of text may hold it. */
function bareFilters(
  words: Word[],
  { columns }: TableProfile,
  isPlain: (word: Word) => boolean,
): string[] {
  const texts = columns.filter(({ kind }) => kind === "text");
  const groups: string[][] = [];
  for (const [index, word] of words.entries()) {
    const before = words[index - 1];
    if (!before || word.isUsed || word.column || isPlain(word) || texts.length === 0) continue;
    if (
      !word.isQuoted &&
      (isFiller(word.lower) || TIME_WORDS.has(word.lower) || NUMBER.test(word.text))
    )
      continue;
    if (!looksNamed(word) && !(VALUE_LEADS.has(before.lower) && before.lower !== "the")) continue;
    const name = nameFrom(words, index);
    const label = words.slice(index).find(({ isUsed }) => !isUsed);
    // "The North region".
    const own =
      label?.column?.kind === "text" && words[words.indexOf(label) - 1]?.isUsed
        ? label.column
        : null;
    if (own && label) label.isUsed = true;
    const condition = own
      ? `${lowered(own)} = ${sqlString(name)}`
      : `${sqlString(name)} IN (${texts.map(lowered).join(", ")})`;
    const isAlternative = /^(and|or)$/.test(before.lower) && words[index - 2]?.isUsed;
    const group = isAlternative ? groups.at(-1) : undefined;
    if (group) group.push(condition);
    else groups.push([condition]);
  }
  return groups.map((group) => (group.length > 1 ? `(${group.join(" OR ")})` : group.join("")));
}

function looksNamed({ text, lower, isQuoted }: Word): boolean {
  return isQuoted || (/^\p{Lu}|\d/u.test(text) && !isFiller(lower));
}

/** Takes the word, and the capitalised ones after it, as in "New York". */
function nameFrom(words: Word[], start: number): string {
  const end = words.findIndex(
    (word, index) =>
      index > start && (word.isUsed || word.column || word.isQuoted || !looksNamed(word)),
  );
  const run = words.slice(start, end < 0 ? undefined : end);
  for (const word of run) word.isUsed = true;
  return run.map(({ lower }) => lower).join(" ");
}

function lowered({ name }: ColumnProfile): string {
  return `lower(${sqlName(name)})`;
}
