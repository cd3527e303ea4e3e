import { invalid } from "@/lib/core/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { exactNumber } from "@/lib/core/json-text";
import { outlineOf } from "@/lib/core/workflow/input-outline";
import { childSchema, isFileField, typesOf } from "@/lib/core/workflow/input-schema";
import { fileProblem } from "@/lib/files/stored/resolve-input";
import { parseJson } from "./delivery-body";

type Entries = [name: string, text: string][];

/** A form as the input that the schema asks for. `files` holds the id of each file. */
export function formInput(schema: JsonObject, fields: Entries, files: Entries): JsonObject {
  const outline = outlineOf(schema);
  const texts = new Map<string, string[]>();
  for (const [name, text] of [...fields, ...files])
    texts.set(fieldName(name), [...(texts.get(fieldName(name)) ?? []), text]);
  const entries = [...texts].map(([name, all]) => [name, valueOf(childSchema(outline, name), all)]);
  return Object.fromEntries(entries) as JsonObject;
}

export function refuseStrayFiles(schema: JsonObject, names: string[]): void {
  const outline = outlineOf(schema);
  const problems = names.map(fieldName).flatMap((name) => {
    const field = childSchema(outline, name) ?? {};
    if (isFileField(field) || isFileField(childSchema(field, 0) ?? {})) return [];
    return fileProblem("unexpected_file", name, "holds a file, but is not a file field of Start");
  });
  if (problems.length > 0) throw invalid("invalid_input", "The input is not valid", problems);
}

/** A tree of texts, as XML gives, in the types that the schema asks for. One item stands for a list of one. */
export function typedTexts(field: JsonObject | undefined, value: Json): Json {
  if (!field) return value;
  if (Array.isArray(value) || typesOf(field).includes("array")) {
    const items = value === "" ? [] : [value].flat();
    return items.map((item) => typedTexts(childSchema(field, 0), item));
  }
  if (!isJsonObject(value)) return typeof value === "string" ? typed(field, value) : value;
  const entries = Object.entries(value).map(([name, item]) => [
    name,
    typedTexts(childSchema(field, name), item),
  ]);
  return Object.fromEntries(entries) as JsonObject;
}

/** Many clients write a list's name as `tags[]`. */
function fieldName(name: string): string {
  return name.replace(/\[\]$/, "");
}

function valueOf(field: JsonObject = {}, texts: string[]): Json {
  const [first = "", ...others] = texts;
  if (!typesOf(field).includes("array")) return others.length > 0 ? texts : typed(field, first);
  const whole = others.length === 0 ? typed(field, first) : first;
  if (whole === null || Array.isArray(whole)) return whole;
  return texts.map((text) => typed(childSchema(field, 0) ?? {}, text));
}

/** Text that does not spell the field's type stays text, and validation then names the field. */
function typed(field: JsonObject, text: string): Json {
  const types = typesOf(field);
  if (types.length === 0) {
    const choices = Array.isArray(field.enum) && !field.enum.includes(text) ? field.enum : [];
    return choices.find((choice) => JSON.stringify(choice) === text) ?? text;
  }
  if (types.includes("string")) return text;
  const word = text.trim();
  if (word === "") return null;
  const isNumeric = types.includes("number") || types.includes("integer");
  const number = exactNumber(word);
  if (isNumeric && typeof number === "number") return number;
  if (types.includes("boolean") && /^(true|on|yes|1)$/i.test(word)) return true;
  if (types.includes("boolean") && /^(false|off|no|0)$/i.test(word)) return false;
  const opens = (type: string, mark: string): boolean => types.includes(type) && word[0] === mark;
  if (!opens("object", "{") && !opens("array", "[")) return text;
  try {
    return parseJson(word);
  } catch {
    return text;
  }
}
