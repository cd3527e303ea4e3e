import { isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";

const LEAD_FIELDS = ["summary", "response", "message", "answer", "text", "result"];
const DEEPEST_LIST = 3;
const MOST_COLUMNS = 8;

/** Text that Markdown shows as it is. It escapes no more than it must, since terminals show it raw. */
export function escapeText(text: string): string {
  return text
    .replace(/[\\`*[\]<|~]|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .split(/\r\n?|\n/)
    .map((line) => line.trim().replace(/^[#>+=]|^-(?!\d)|(?<=^\d{1,9})[.)](?= |$)/, "\\$&"))
    .join("  \n")
    .replaceAll("  \n  \n", "\n\n");
}

export function inline(text: string): string {
  return escapeText(text.replace(/\s+/g, " "));
}

/** A result as blocks of Markdown: its sentence, if it has one, and then its other fields. */
export function describeValue(value: Json): string[] {
  if (typeof value !== "object" || value === null) return [escapeText(scalarText(value))];
  if (Array.isArray(value)) return [tableOf(value) ?? (listOf(value, 0).join("\n") || "Nothing.")];
  const entries = Object.entries(value);
  if (entries.length === 0) return ["Done. It returned no values."];

  const lead = LEAD_FIELDS.find((field) => isSentence(own(value, field), entries.length));
  const blocks = lead ? [escapeText(String(value[lead]))] : [];
  const fields: [string, Json][] = [];
  const tables: string[] = [];
  for (const [key, field] of entries.filter(([name]) => name !== lead)) {
    const table = Array.isArray(field) && tableOf(field);
    if (table) tables.push(`${labelOf(key)}:`, table);
    else fields.push([key, field]);
  }
  return [...blocks, listOf(Object.fromEntries(fields), 0).join("\n"), ...tables].filter(Boolean);
}

function isSentence(value: Json | undefined, fieldCount: number): boolean {
  return typeof value === "string" && value !== "" && (fieldCount === 1 || /\s/.test(value));
}

function labelOf(key: string): string {
  const words = key.replace(/[_-]+/g, " ").replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  return inline(words.charAt(0).toUpperCase() + words.slice(1));
}

function scalarText(value: Json | undefined): string {
  if (value === null || value === undefined || value === "") return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  if (Object.keys(value).length === 0) return "none";
  return isFlat(value) && Array.isArray(value) ? value.join(", ") : JSON.stringify(value);
}

function isFlat(value: Json[] | JsonObject): boolean {
  return Object.values(value).every((item) => typeof item !== "object" || item === null);
}

function listOf(value: Json[] | JsonObject, depth: number): string[] {
  const bullet = `${"  ".repeat(depth)}-`;
  return Object.entries(value).flatMap(([key, item]) => {
    const label = Array.isArray(value) ? `Item ${Number(key) + 1}` : labelOf(key);
    const nests = Array.isArray(item) ? !isFlat(item) : isJsonObject(item);
    if (nests && depth < DEEPEST_LIST && sizeOf(item) > 0) {
      return [`${bullet} ${label}:`, ...listOf(item as Json[] | JsonObject, depth + 1)];
    }
    const text = inline(scalarText(item));
    return Array.isArray(value) ? `${bullet} ${text}` : `${bullet} ${label}: ${text}`;
  });
}

function sizeOf(value: Json): number {
  return Object.keys(value ?? {}).length;
}

function tableOf(items: Json[]): string | null {
  const rows = items.filter(isJsonObject).filter(isFlat);
  if (rows.length < 2 || rows.length < items.length) return null;
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  if (columns.length === 0 || columns.length > MOST_COLUMNS) return null;
  const cells = rows.map((row) => columns.map((column) => inline(scalarText(own(row, column)))));
  return markdownTable(columns.map(labelOf), cells);
}

/** The cells are Markdown already. */
export function markdownTable(headings: string[], cells: string[][]): string {
  const lines = [headings, headings.map(() => "---"), ...cells];
  return lines.map((line) => `| ${line.join(" | ")} |`).join("\n");
}
