import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { outlineOf } from "@/lib/core/workflow/input-outline";
import {
  childSchema,
  defaultOf,
  isFileField,
  propertiesOf,
  requiredFields,
  typesOf,
} from "@/lib/core/workflow/input-schema";
import { samplePattern } from "./sample-pattern";

export const FILE_PLACEHOLDER = "FILE_ID";

/** A schema may be circular, or ask for a million items. */
const MOST_VALUES = 500;
const DEEPEST = 12;
const LONGEST_TEXT = 2000;

const FORMATS: Record<string, string> = {
  date: "2030-01-31",
  time: "09:00:00Z",
  "date-time": "2030-01-31T09:00:00Z",
  duration: "P1D",
  email: "name@example.com",
  hostname: "example.com",
  ipv4: "192.0.2.1",
  ipv6: "2001:db8::1",
  uri: "https://example.com/",
  url: "https://example.com/",
  uuid: "3f2b8c1e-5d4a-4b6f-9a7c-0e1d2c3b4a59",
};

/** An input for a Start schema: its required fields, and those that have an example or a default. */
export function sampleInput(inputSchema: JsonObject): JsonObject {
  let room = MOST_VALUES;

  /** `index` tells the items of a list apart. */
  function sample(field: JsonObject, depth: number, index = 0): Json {
    if (room-- < 0 || depth > DEEPEST) return null;
    if (isFileField(field)) return FILE_PLACEHOLDER;
    const given = givenValue(field, index);
    if (given !== null) return given;
    const [choice] = [field.anyOf ?? field.oneOf ?? []].flat().filter(isJsonObject);
    const type = typesOf(field).find((it) => it !== "null") ?? field.type;
    if (!type && choice) return sample(choice, depth + 1, index);
    if (type === "null") return null;
    if (type === "boolean") return index % 2 === 0;
    if (type === "number" || type === "integer")
      return sampleNumber(field, type === "integer", index);
    if (type === "array") return list(field, depth);
    return type === "object" || (!type && field.required)
      ? object(field, depth, index)
      : sampleText(field, index);
  }

  function list(field: JsonObject, depth: number): Json[] {
    const wanted = Math.max(numberOf(field.minItems) ?? 0, depth > 3 ? 0 : 1);
    const length = Math.min(wanted, numberOf(field.maxItems) ?? wanted, Math.max(room, 0));
    return Array.from({ length }, (_, index) =>
      sample(childSchema(field, 0) ?? {}, depth + 1, index),
    );
  }

  function object(field: JsonObject, depth: number, index = 0): JsonObject {
    const required = new Set(requiredFields(field));
    for (const name of Object.keys(propertiesOf(field)))
      if (required.size < (numberOf(field.minProperties) ?? 0)) required.add(name);
    const names = new Set([...Object.keys(propertiesOf(field)), ...required]);
    return Object.fromEntries(
      [...names].flatMap((name) => {
        const child = childSchema(field, name) ?? {};
        const isShown =
          !isFileField(child) && (child.examples !== undefined || defaultOf(child) !== null);
        return required.has(name) || isShown ? [[name, sample(child, depth + 1, index)]] : [];
      }),
    );
  }

  return object(outlineOf(inputSchema), 0);
}

function givenValue(field: JsonObject, index: number): Json {
  const nth = (values: Json | undefined): Json | undefined =>
    Array.isArray(values) ? values[index % values.length] : undefined;
  return field.const ?? nth(field.examples) ?? defaultOf(field) ?? nth(field.enum) ?? null;
}

function numberOf(value: Json | undefined): number | undefined {
  return typeof value === "number" ? value : undefined;
}

function sampleNumber(field: JsonObject, isWhole: boolean, index: number): number {
  const [above, below] = [numberOf(field.exclusiveMinimum), numberOf(field.exclusiveMaximum)];
  const low = Math.max(numberOf(field.minimum) ?? -Infinity, above ?? -Infinity);
  const high = Math.min(numberOf(field.maximum) ?? Infinity, below ?? Infinity);
  const step = numberOf(field.multipleOf) ?? 1;
  const tries = [
    1 + index,
    Math.ceil(low / step) + index,
    Math.ceil(low / step) + index + 1,
    Math.floor(high / step),
    Math.floor(high / step) - 1,
  ];
  const fits = (value: number): boolean =>
    Number.isFinite(value) &&
    value >= low &&
    value <= high &&
    value !== above &&
    value !== below &&
    (!isWhole || Number.isInteger(value));
  return [...tries.map((count) => count * step), (low + high) / 2].find(fits) ?? 1;
}

function sampleText(field: JsonObject, index: number): string {
  if (typeof field.format === "string" && Object.hasOwn(FORMATS, field.format))
    return FORMATS[field.format] ?? "";
  if (typeof field.pattern === "string") return samplePattern(field.pattern);
  const shortest = Math.min(numberOf(field.minLength) ?? 0, LONGEST_TEXT);
  return (index === 0 ? "Hello" : `${index + 1}. Hello`)
    .padEnd(shortest, "o")
    .slice(0, numberOf(field.maxLength));
}
