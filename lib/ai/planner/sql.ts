import { sqlName } from "@/lib/files/reading/tables/sql-text";
import { filtersIn } from "./sql-filters";
import { stemsOf, type ColumnProfile, type TableProfile } from "./table-profile";
import { take, wordsAbout, type Word } from "./table-question";
import { isFiller, stem, wordSet } from "./words";

export interface Query {
  tool: string;
  sql: string;
  /** How many words of the question name the table or its columns. */
  score: number;
  /** The words of the question that the query does not account for. */
  ignored: string[];
}

const LISTED_ROWS = 20;
const AVERAGE = wordSet("average avg mean");
const SUM = wordSet("total totals sum much");
const COUNT = wordSet("count many number");
const HIGH = wordSet("top highest largest biggest most maximum max best greatest");
const LOW = wordSet("bottom lowest smallest least fewest minimum min worst");
const GROUPING = wordSet("by per each every which");
const DISTINCT = wordSet("distinct different unique");
const OF_A_TABLE = wordSet(`row rows record records line lines entry entries table sheet spreadsheet
  workbook file data csv attached attachment column value values overall grouped group`);
const CUES = [AVERAGE, SUM, COUNT, HIGH, LOW, GROUPING, DISTINCT, OF_A_TABLE];
/** Fillers elsewhere, but a query that passes over one answers another question. */
const WEIGHTY = wordSet("not no don't doesn't isn't over under before after between");
const SMALL_NUMBERS = "one two three four five six seven eight nine ten".split(" ");

/** One simple query for the question, or null if it asks nothing that this table can tell. */
export function writeQuery(question: string, table: TableProfile): Query | null {
  const words = wordsAbout(question, table);
  const ownStems = stemsOf(table.name);
  const namesTable = ({ lower }: Word): boolean =>
    ownStems.includes(stem(lower.replace(/\.(csv|tsv|xlsx)$/, "")));
  const isPlain = (word: Word): boolean =>
    namesTable(word) || CUES.some((cue) => cue.has(word.lower));
  const score = words.filter((word) => word.column || namesTable(word)).length;
  if (score === 0 && !words.some(({ lower }) => OF_A_TABLE.has(lower))) return null;

  const limit = take(words, (word, index) => isLimit(word, words[index - 1], words[index + 1]));
  const filters = filtersIn(words, table, isPlain);
  const shape = shapeOf(
    words,
    table,
    limit && (SMALL_NUMBERS.indexOf(limit.lower) + 1 || Number(limit.text)),
  );
  const isListing = /^(show|list|find|give|which|who|what)$/.test(words[0]?.lower ?? "");
  if (!shape && !isListing) return null;
  const { select, rest } = shape ?? { select: "*", rest: `LIMIT ${LISTED_ROWS}` };
  const where = filters.length > 0 && `WHERE ${filters.join(" AND ")}`;
  const sql = [`SELECT ${select}`, `FROM ${sqlName(table.name)}`, where, rest]
    .filter(Boolean)
    .join("\n");
  const isShown = (word: Word): boolean => Boolean(word.column) && select === "*";
  const ignored = words.filter(
    (word) =>
      !word.isUsed &&
      !isShown(word) &&
      !isPlain(word) &&
      (WEIGHTY.has(word.lower) || !isFiller(word.lower)),
  );
  return { tool: table.tool, sql, score, ignored: ignored.map(({ text }) => text) };
}

function isLimit({ lower }: Word, before?: Word, after?: Word): boolean {
  const ranks = (word?: Word): boolean => HIGH.has(word?.lower ?? "") || LOW.has(word?.lower ?? "");
  const isCount = /^[1-9]\d{0,2}$/.test(lower) || SMALL_NUMBERS.includes(lower);
  return isCount && (/^(top|bottom|which)$/.test(before?.lower ?? "") || ranks(after));
}

interface Shape {
  select: string;
  /** What follows the conditions. */
  rest: string;
}

function shapeOf(words: Word[], table: TableProfile, limit: number | undefined): Shape | null {
  const has = (cue: ReadonlySet<string>): boolean =>
    words.some(({ lower, column }) => !column && cue.has(lower));
  const direction = has(HIGH) ? "DESC" : has(LOW) ? "ASC" : null;
  const led = take(
    words,
    ({ column }, index) => isLabel(column) && GROUPING.has(words[index - 1]?.lower ?? ""),
  );
  const group = (led ?? (direction ? take(words, ({ column }) => isLabel(column)) : undefined))
    ?.column;
  const numbers = table.columns.filter(({ kind }) => kind === "number");
  const named = take(words, ({ column }) => column?.kind === "number")?.column;
  const isImplied = numbers.length === 1 && !has(COUNT) && (has(SUM) || has(AVERAGE));
  const measure = named ?? (isImplied ? numbers[0] : undefined);
  if (!measure && (has(AVERAGE) || (has(SUM) && !has(COUNT)))) return null;

  const isRanking =
    limit !== undefined || words.some(({ lower }) => /^(top|bottom|which|who)$/.test(lower));
  const top = `LIMIT ${limit ?? (words.some(({ lower }) => lower === "top") ? 5 : 1)}`;
  if (direction && measure && isRanking && !group) {
    return {
      select: "*",
      rest: `ORDER BY ${sqlName(measure.name)} ${direction} NULLS LAST\n${top}`,
    };
  }
  const extreme = direction && !isRanking && (direction === "DESC" ? "max" : "min");
  const operation = has(AVERAGE) ? "avg" : has(SUM) || !extreme ? "sum" : extreme;
  const isAsked = group || has(COUNT) || (measure && (direction || has(SUM) || has(AVERAGE)));
  if (!isAsked) return null;
  const figure = measure ? aggregate(operation, measure) : counting(words, has(DISTINCT));
  if (!group) return { select: figure, rest: "" };
  const name = sqlName(group.name);
  const isCut = direction && (isRanking || !led);
  const order = `ORDER BY 2 ${direction ?? "DESC"} NULLS LAST, 1${isCut ? `\n${top}` : ""}`;
  return { select: `${name}, ${figure}`, rest: `GROUP BY ${name}\n${order}` };
}

function isLabel(column: ColumnProfile | undefined): boolean {
  return column !== undefined && column.kind !== "number";
}

function aggregate(operation: "avg" | "sum" | "max" | "min", { name }: ColumnProfile): string {
  const label = { avg: "average", sum: "total", max: "highest", min: "lowest" }[operation];
  const figure = `${operation}(${sqlName(name)})`;
  return `${operation === "avg" ? `round(${figure}, 4)` : figure} AS ${sqlName(`${label} ${name}`)}`;
}

/** "How many regions" counts the different ones, and "how many sales" the rows. */
function counting(words: Word[], isDistinct: boolean): string {
  const follows = (index: number): boolean => /^(many|of)$/.test(words[index - 1]?.lower ?? "");
  const counted = take(
    words,
    ({ column }, index) => isLabel(column) && (isDistinct || follows(index)),
  )?.column;
  if (!counted) return 'count(*) AS "rows"';
  return `count(DISTINCT ${sqlName(counted.name)}) AS ${sqlName(`different ${counted.name}`)}`;
}
