import { readJsonReply } from "@/lib/ai/models/read-json";
import { abridged, cutText, isJsonObject, type Json } from "@/lib/core/json";
import type { Exchange } from "./answer";

const MOST_RESULTS = 100;
const MOST_FIELDS = 12;
const MOST_ITEMS = 3;
const DEEPEST = 2;
const LONGEST_VALUE = 200;
const LONGEST_EXCERPT = 500;

/** A result in a history, whose own fence is escaped there, or a line of an earlier summary. */
const RESULT =
  /\\u003cdata source="([\w-]{1,64})">\n([{[].*)|^([\w-]{1,64}) returned (.+)|^\[tool\] (?!\\u003c)(.+)/gm;
const SUMMARY_LINE = /^([\w-]{1,64}) returned (.+)$/gm;
/** The last string may lack its closing quote. */
const FIELD =
  /"([^"\\]{1,64})":(?:"((?:[^"\\]|\\["\\/bfnrt]|\\u[\da-f]{4}){0,400})|(-?\d[\d.e+-]*|true|false)(?=[,}]))/g;

/** One line for each result in the history, with the start of its values and nothing added. */
export function summarise(history: string): string {
  const lines = [...history.matchAll(RESULT)].map(([line, tool, result, , , refusal]) => {
    if (refusal) return `call returned ${JSON.stringify({ error: shorten(refusal, 0) })}`;
    return result ? `${tool} returned ${JSON.stringify(shorten(readResult(result), 0))}` : line;
  });
  return lines.slice(-MOST_RESULTS).join("\n") || cutText(history.trim(), LONGEST_EXCERPT);
}

/** The results that a summary holds. One that a model wrote is a single result. */
export function exchangesInSummary(summary: string): Exchange[] {
  const lines = [...summary.matchAll(SUMMARY_LINE)];
  if (lines.length === 0) return [exchange("summary", summary)];
  return lines.map(([, name = "", content = ""]) => exchange(name, content));
}

function exchange(name: string, content: string): Exchange {
  const failed = content.startsWith('{"error":');
  return {
    call: { id: name, name, arguments: {} },
    result: { role: "tool", tool_call_id: name, content, failed },
  };
}

/** A long result is cut in mid-JSON, and then gives the fields that came before the cut. */
function readResult(text: string): Json {
  const whole = readJsonReply(text);
  if ("value" in whole) return whole.value;
  const fields = new Map<string, Json>();
  for (const [, name = "", words, literal] of text.matchAll(FIELD)) {
    const field = readJsonReply(literal ?? `"${words}"`);
    if ("value" in field && !fields.has(name)) fields.set(name, field.value);
    if (fields.size === MOST_FIELDS) break;
  }
  return fields.size > 0 ? Object.fromEntries(fields) : text;
}

function shorten(value: Json, depth: number): Json {
  if (typeof value === "string") {
    return abridged(value, LONGEST_VALUE);
  }
  if (typeof value !== "object" || value === null) return value;
  if (depth > DEEPEST) return "…";
  if (isJsonObject(value)) {
    const fields = Object.entries(value).slice(0, MOST_FIELDS);
    return Object.fromEntries(fields.map(([name, field]) => [name, shorten(field, depth + 1)]));
  }
  const items = value.slice(0, MOST_ITEMS).map((item) => shorten(item, depth + 1));
  return value.length > MOST_ITEMS ? [...items, `and ${value.length - MOST_ITEMS} more`] : items;
}
