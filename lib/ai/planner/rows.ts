import { isJsonObject, type Json } from "@/lib/core/json";
import { inline, markdownTable } from "./markdown";

const MOST_ROWS = 50;

/** A query's result as blocks of Markdown, or null if the value is not one. */
export function describeRows(value: Json | undefined): string[] | null {
  if (!isJsonObject(value) || !Array.isArray(value.columns) || !Array.isArray(value.rows))
    return null;
  const rows = value.rows.filter((row) => Array.isArray(row));
  if (rows.length === 0 && !value.truncated) return ["No row matches."];
  const shown = rows.slice(0, MOST_ROWS);
  const table = markdownTable(
    value.columns.map(cellOf),
    shown.map((row) => row.map(cellOf)),
  );
  const isCut = value.truncated === true || shown.length < value.rows.length;
  return isCut ? [table, `These are the first ${shown.length} rows of more.`] : [table];
}

function cellOf(value: Json): string {
  if (value === null) return "";
  return inline(typeof value === "object" ? JSON.stringify(value) : String(value));
}
