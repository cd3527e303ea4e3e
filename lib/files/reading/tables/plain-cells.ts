// DuckDB reads 007 as 7, and rounds 1.239 to fit two decimals. One pattern over the raw bytes rules
// that out at a third of what comparing each value with its text costs in SQL.
import { createReadStream } from "node:fs";
import { MEGABYTE } from "@/lib/core/limits";
import type { Column } from "../reading";

const DAY = String.raw`[1-9]\d{3}-\d\d-\d\d`;
const TIME = String.raw`(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?`;
const SPELLINGS: Record<string, string> = {
  BIGINT: String.raw`0|-?[1-9]\d{0,14}`,
  BOOLEAN: "true|false|True|False|TRUE|FALSE",
  DATE: DAY,
  TIMESTAMP: `${DAY}[T ]${TIME}`,
  TIME,
};
const QUOTED_TEXT = `"[^"]*(?:""[^"]*)*"`;
/** Bounds the pattern's backtracking stack. */
const ROWS_AT_ONCE = 200;

/** Whether every cell below the header is spelled so that its column's type keeps it unchanged. */
export async function hasPlainCells(
  source: string,
  columns: Column[],
  separator: string,
): Promise<boolean> {
  const mark = `\\x${separator.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const text = String.raw`(?:[^"${mark}\r\n]*|${QUOTED_TEXT})`;
  const cells = columns.map(({ type }) => (type === "VARCHAR" ? text : valueCell(type)));
  const header = String.raw`(?:\xef\xbb\xbf)?${columns.map(() => text).join(mark)}\r?\n`;
  const rows = new RegExp(String.raw`(?:(?:${cells.join(mark)})?\r?\n){1,${ROWS_AT_ONCE}}`, "y");

  let rest: string | null = null;
  for await (const piece of createReadStream(source, "latin1")) {
    const pending: string | null =
      rest === null ? after(new RegExp(header, "y"), piece as string) : rest + (piece as string);
    if (pending === null) return false;
    rest = afterAll(rows, pending);
    if (rest.length > MEGABYTE) return false;
  }
  return afterAll(rows, `${rest}\n`) === "";
}

function valueCell(type: string): string {
  const scale = /^DECIMAL\(\d+,(\d+)\)$/.exec(type)?.[1];
  const value = scale ? String.raw`-?(?:0|[1-9]\d*)(?:\.\d{1,${scale}})?` : SPELLINGS[type];
  return value ? `(?:${value}|"(?:${value})?")?` : "(?!)";
}

function after(pattern: RegExp, text: string): string | null {
  return pattern.test(text) ? text.slice(pattern.lastIndex) : null;
}

function afterAll(pattern: RegExp, text: string): string {
  let end = 0;
  pattern.lastIndex = 0;
  while (pattern.test(text)) end = pattern.lastIndex;
  return text.slice(end);
}
