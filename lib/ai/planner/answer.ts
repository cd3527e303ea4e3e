import { abridged, isJsonObject, type JsonObject } from "@/lib/core/json";
import type { CallResult, ToolSpec } from "@/lib/core/model";
import { OUTSIDE_FAILURE, plainError } from "@/lib/core/plain-words";
import type { QueryResult } from "@/lib/files/reading/reading";
import { boldTitle, describeValue, inline, markdownTable, quote } from "./markdown";
import type { Offer } from "./plan";

const LONGEST_TEXT = 2000;
const MOST_LISTED = 10;
const MOST_ROWS = 50;

const NO_ROWS = "No row matches. Spell a value as the table does, and name its column.";
const FIGURES = "ask for a count, total, average, highest, lowest or top few, by its columns";
const WITHOUT_TOOLS =
  "I can only match a request to published workflows and call them, and this step offers me " +
  "none. Answering in words of my own takes a language model.";
const CANNOT_WRITE =
  "This is what the team has so far. Rewriting or judging it takes a language model.";

export function describeResult({ call, value, failed }: CallResult, { tables }: Offer): string[] {
  const table = tables.find(({ tool }) => tool === call.name);
  const heading = table ? `**From the table ${inline(table.name)}**` : boldTitle(call.name);
  if (failed || typeof value === "string") {
    const text = isJsonObject(value) && isJsonObject(value.error) ? reasonOf(value.error) : value;
    return [
      heading,
      (failed ? "This did not work: " : "") + inline(abridged(String(text), LONGEST_TEXT)),
    ];
  }
  if (!table) return [heading, ...describeValue(value)];
  const { columns, rows, truncated } = value as unknown as QueryResult;
  if (rows.length === 0 && !truncated) return [heading, NO_ROWS];
  const more = truncated || rows.length > MOST_ROWS ? "There are more rows than these." : "";
  return [heading, markdownTable(columns, rows.slice(0, MOST_ROWS)), more];
}

/** What could be asked instead. */
export function describeOffer(tools: ToolSpec[], { tables, files }: Offer): string[] {
  const lines = [
    ...tables.map(({ name, columns }) => {
      const names = columns.map((column) => column.name).join(", ");
      return `- **${inline(name)}**: ${FIGURES}: ${inline(names)}.`;
    }),
    ...files.flatMap(({ file, error }) => {
      const problem = error ?? (file.media_type.startsWith("image/") && "I cannot see images.");
      return problem ? `- **${inline(file.name)}**: ${inline(problem)}` : [];
    }),
    ...tools.map(({ name, description }) => `- ${boldTitle(name)}: ${quote(description)}`),
  ];
  const more = lines.length > MOST_LISTED ? `\n- and ${lines.length - MOST_LISTED} more` : "";
  return lines[0] ? ["Here is what I have:", lines.slice(0, MOST_LISTED).join("\n") + more] : [];
}

/** For a step with nothing to call. What the planner wrote itself is Markdown already. */
export function describeMemory(memory: JsonObject, label: string): string[] {
  const blocks = Object.entries(memory).flatMap(([key, value]) =>
    typeof value === "string" && value.endsWith(label)
      ? [value.slice(0, -label.length).replace(CANNOT_WRITE, "").trim()]
      : [`**${inline(key)}**`, ...describeValue(value)],
  );
  return blocks.length > 0 ? [...new Set(blocks), CANNOT_WRITE] : [WITHOUT_TOOLS];
}

function reasonOf(error: JsonObject): string {
  const [code, message] = [String(error.code), String(error.message)];
  return OUTSIDE_FAILURE.test(code) ? plainError({ code, message }) : message;
}
