import { abridged, isJsonObject, own, type Json } from "@/lib/core/json";
import { blankLabels } from "./label";
import { titleOf } from "./tool-profile";

const LEAD_FIELDS = ["summary", "response", "message", "answer", "text", "result"];
const LONGEST_QUOTE = 120;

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

export function quote(text: string): string {
  return `“${inline(abridged(text, LONGEST_QUOTE))}”`;
}

export function boldTitle(toolName: string): string {
  return `**${inline(titleOf(toolName))}**`;
}

/** A result as blocks of Markdown: its sentence, if it has one, its other fields, and its tables. */
export function describeValue(value: Json): string[] {
  if (!isJsonObject(value)) return [tableOf(value) ?? escapeText(plainText(value))];
  const lead = LEAD_FIELDS.find((field) => typeof own(value, field) === "string");
  const lines: string[] = [];
  const tables: string[] = [];
  for (const [key, field] of Object.entries(value)) {
    const table = tableOf(field);
    if (table) tables.push(`${inline(titleOf(key))}:`, table);
    else if (key !== lead) lines.push(`- ${inline(`${titleOf(key)}: ${plainText(field)}`)}`);
  }
  // A child that used the planner ends its own answer with the label, which need not show twice.
  const blocks = [
    lead ? escapeText(blankLabels(String(value[lead])).trim()) : "",
    lines.join("\n"),
    ...tables,
  ];
  return blocks.some(Boolean) ? blocks.filter(Boolean) : ["Done. It returned no values."];
}

function plainText(value: Json = null): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isJsonObject(value)) return JSON.stringify(value);
  return (Array.isArray(value) ? value.map(plainText).join(", ") : String(value ?? "")) || "none";
}

function tableOf(items: Json): string | null {
  if (!Array.isArray(items) || !items.every(isJsonObject)) return null;
  const columns = [...new Set(items.flatMap((row) => Object.keys(row)))];
  const rows = items.map((row) => columns.map((column) => own(row, column) ?? null));
  return columns.length > 0 ? markdownTable(columns.map(titleOf), rows) : null;
}

export function markdownTable(headings: string[], rows: Json[][]): string {
  const [head = [], ...body] = [headings, ...rows].map((row) =>
    row.map((it) => inline(plainText(it))),
  );
  const lines = [head, head.map(() => "---"), ...body];
  return lines.map((line) => `| ${line.join(" | ")} |`).join("\n");
}
