// A question about a table is read by a small grammar, which must account for every word of it.
import { own } from "@/lib/core/json";
import type { AttachedTable } from "@/lib/core/model";
import { sqlName, sqlString } from "@/lib/files/reading/tables/sql-text";
import { isQualifier } from "./qualifiers";
import { isCapitalised, tokenize, type Token } from "./tokens";
import { stem, TIME_WORDS } from "./words";

export interface TableReading {
  /** Null unless the whole question was understood. */
  sql: string | null;
  /** How many of its words name a column, the rows or a figure. */
  score: number;
}

const SYNONYMS = {
  "": "the a an all there please",
  total: "total sum",
  average: "average avg mean",
  highest: "highest largest biggest maximum max",
  lowest: "lowest smallest minimum min",
  different: "different distinct unique",
  rows: "rows records entries",
  table: "table sheet spreadsheet file",
  by: "by per",
  is: "is are was were equals =",
  has: "has have had with",
  ">": "over above",
  "<": "under below",
};
const KEYWORDS = new Map(
  Object.entries(SYNONYMS).flatMap(([key, words]) => words.split(" ").map((word) => [word, key])),
);
const FUNCTIONS = { total: "sum", average: "avg", highest: "max", lowest: "min" };
const SIGNS = { "more than": ">", "less than": "<", "at least": ">=", "at most": "<=" };

// In the patterns, N is a column of numbers, T one of text and D any other, V is a value and # a
// number. The digits after the letter point into a list of what each symbol stands for.
const CONDITION = new RegExp(
  String.raw`(?: is)? (?:(?:where|has|and) (?<compared>N\d+)(?: is)? (?<sign>(?:[<>]=?|${Object.keys(SIGNS).join("|")}) )?(?<amount>#\d+)` +
    String.raw`|(?:where|and) (?<named>T\d+) is (?<equal>V\d+)` +
    String.raw`|(?:in|for) (?<value>V\d+)(?: (?<kind>T\d+))?)`,
  "g",
);
const FIGURE = String.raw`(?:(?<operation>total|average|highest|lowest) (?:of )?)?(?<measure>N\d+)|count (?:different (?!rows))?(?<counted>rows|[TD]\d+)`;
const GROUP = String.raw`(?<group>[TD]\d+)`;
const SHAPES = [
  String.raw`(?<listing>rows)`,
  String.raw`(?:${FIGURE})(?: is)?(?: by ${GROUP})?`,
  String.raw`which ${GROUP} has (?<end>highest|lowest) (?:${FIGURE})`,
  String.raw`(?<end>top|bottom) (?<limit>#\d+) (?:${GROUP}|(?<listing>rows)) by (?:${FIGURE})`,
].map(
  (shape) => new RegExp(`^(?:what(?: is)? |(?:show|give|list|find|tell)(?: me)? )?(?:${shape})$`),
);

/** What the groups of a pattern matched, with each symbol replaced by what it stands for. */
type Parts = Partial<Record<string, string>>;

export function readQuestion(question: string, table: AttachedTable): TableReading {
  const meanings: string[] = [];
  const symbols = toSymbols(question.replaceAll(table.file.name, "table"), table, meanings)
    .replace(/\b(how many|(number|count) of)\b/g, "count")
    .replace(/ (in|of) (this )?table\b/g, "");
  const resolve = (groups: Parts = {}): Parts =>
    Object.fromEntries(
      Object.entries(groups).map(([name, text]) => [
        name,
        text?.replace(/^[NTDV#](\d+)$/, (_, index) => meanings[index] ?? ""),
      ]),
    );
  const conditions = [...symbols.matchAll(CONDITION)].map((it) =>
    conditionOf(resolve(it.groups), table),
  );
  const shape = SHAPES.map((it) => it.exec(symbols.replace(CONDITION, ""))).find(Boolean);
  const score = symbols.match(/\b([NTD]\d+|rows|table|total|average)\b/g)?.length ?? 0;
  return { sql: shape ? queryOf(resolve(shape.groups), conditions, table) : null, score };
}

function toSymbols(question: string, table: AttachedTable, meanings: string[]): string {
  const wordsIn = (text: string): Token[] =>
    tokenize(text, new Date(0)).filter((it) => it.text !== "_");
  const spell = (words: Token[]): string => words.map((it) => it.stem || it.lower).join(" ");
  const columns = table.columns.map(({ name, type }) => {
    // "Amount (EUR)" is asked for as "amount".
    const words = wordsIn(name.replace(/(?<=\S) *\([^()]*\)$/, ""));
    return { name, letter: letterOf(type), length: words.length, spelling: spell(words) };
  });
  const symbols: string[] = [];
  const add = (letter: string, meaning: string): number =>
    symbols.push(letter + (meanings.push(meaning) - 1));
  const words = wordsIn(question);
  for (let at = 0, length = 1; at < words.length; at += length, length = 1) {
    const token = words[at] as Token;
    const named = columns.filter((it) => it.spelling === spell(words.slice(at, at + it.length)));
    const [column, rival] = named.sort((one, other) => other.length - one.length);
    const awaitsValue = /\b(in|for|T\d+ is)$/.test(symbols.slice(-2).join(" "));
    if (token.kind === "quoted") add("V", token.text);
    else if (column?.length && rival?.length !== column.length) {
      add(column.letter, sqlName(column.name));
      length = column.length;
    } else if (awaitsValue && isValue(token)) {
      while (isCapitalised(words[at + length])) length++;
      add("V", question.slice(token.start, words[at + length - 1]?.end));
    } else if (typeof token.value === "number") add("#", String(token.value));
    else
      symbols.push(
        token.stem === stem(table.name) ? "rows" : (KEYWORDS.get(token.lower) ?? token.lower),
      );
    if (symbols.at(-1) === "") symbols.pop();
  }
  return symbols.join(" ");
}

function letterOf(type: string): string {
  if (/^(\w*INT|INTEGER|DECIMAL|DOUBLE|FLOAT)\b/.test(type)) return "N";
  return type === "VARCHAR" ? "T" : "D";
}

function isValue(token: Token): boolean {
  // "Grade A" has a value where a sentence would have an article.
  if (token.kind === "id" || token.kind === "email" || token.text === "A") return true;
  const isReserved = KEYWORDS.has(token.lower) || TIME_WORDS.has(token.lower);
  return token.topical && !isReserved && !isQualifier(token, 1);
}

function conditionOf(parts: Parts, { name, columns }: AttachedTable): string {
  const { compared, sign = "=", amount, named = parts.kind, equal = parts.value } = parts;
  if (compared) return `${compared} ${own(SIGNS, sign.trim()) ?? sign.trim()} ${amount}`;
  const texts = columns.filter(({ type }) => type === "VARCHAR").map((it) => sqlName(it.name));
  const matches = (named ? [named] : texts).map(
    (it) => `lower(${it}) = lower(${sqlString(equal ?? "")})`,
  );
  if (matches.length < 2) return matches[0] ?? "false";
  // A value that two columns hold may mean either, so then no row matches.
  const holders = matches.map((match) => `sign(count(*) FILTER (${match}))`).join("\n+ ");
  return `(${matches.join("\nOR ")})\nAND (SELECT ${holders} FROM ${sqlName(name)}) = 1`;
}

function queryOf(parts: Parts, conditions: string[], table: AttachedTable): string | null {
  const { listing, measure, group, end, limit = "1" } = parts;
  const figure = figureOf(parts);
  const ranked = listing ? !parts.operation && measure : figure?.sql;
  if ((!ranked && (!listing || end)) || !/^[1-9]\d*$/.test(limit)) return null;
  const order = `ORDER BY ${ranked} ${/lowest|bottom/.test(end ?? "") ? "ASC" : "DESC"} NULLS LAST`;
  const lines = [
    listing ? "SELECT *" : `SELECT ${group ? `${group}, ` : ""}${ranked} AS ${figure?.label}`,
    `FROM ${sqlName(table.name)}`,
    conditions.length > 0 && `WHERE ${conditions.join("\nAND ")}`,
    group && `GROUP BY ${group}`,
    // A word that no row holds may be no value at all, and then 0 would be a wrong answer.
    conditions.length > 0 && !group && !listing && "HAVING count(*) > 0",
    // Rows that tie for the last place are all shown.
    end && `QUALIFY rank() OVER (${order}) <= ${limit}`,
    (group ?? end) && `${order}, 1`,
  ];
  return lines.filter(Boolean).join("\n");
}

function figureOf(parts: Parts): { sql: string; label: string } | null {
  const { operation, measure, counted, group, end, limit } = parts;
  if (counted === "rows") return { sql: "count(*)", label: '"rows"' };
  if (counted)
    return { sql: `count(DISTINCT ${counted})`, label: `"different ${counted.slice(1)}` };
  // "Which city has the highest amount" asks for one amount, and "top 3 cities by amount" for totals.
  const word = operation ?? (end && !limit ? end : group && "total");
  const aggregate = own(FUNCTIONS, word ?? "");
  return aggregate && measure
    ? { sql: `${aggregate}(${measure})`, label: `"${word} ${measure.slice(1)}` }
    : null;
}
