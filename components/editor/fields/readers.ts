import { messageOf } from "@/lib/core/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { isLongNumber, parseExactly } from "@/lib/core/json-text";
import { readNumber } from "../document/values";

/** What typed text stands for, or why it stands for nothing yet. */
export type Reading<Value> = { value: Value } | { fault: string };

export function showJson(value: Json | undefined): string {
  return value === undefined ? "" : JSON.stringify(value, null, 2);
}

export function showPlain(value: Json | undefined): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

export function readJson(text: string): Reading<Json> {
  try {
    return { value: parseExactly(text) };
  } catch (error) {
    return { fault: `This is not valid JSON yet: ${messageOf(error)}` };
  }
}

export function readJsonObject(text: string): Reading<JsonObject> {
  const read = readJson(text);
  if ("fault" in read) return read;
  return isJsonObject(read.value)
    ? { value: read.value }
    : { fault: "This must be an object, in { }." };
}

export function readNumeric(text: string): Reading<number> {
  const value = readNumber(text);
  if (value === null) return { fault: "This is not a number." };
  return isLongNumber(text.trim())
    ? { fault: "A number this long loses digits. Keep it as text." }
    : { value };
}

/** The same reader, for a field that may be left empty. */
export function optional<Value>(
  read: (text: string) => Reading<Value>,
): (text: string) => Reading<Value | undefined> {
  return (text) => (text.trim() === "" ? { value: undefined } : read(text));
}
