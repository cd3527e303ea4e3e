import { isJsonObject, objectOf, own, renameKey, type Json, type JsonObject } from "../json";
import { parseExactly } from "../json-text";

export const DEFAULT_INPUT_SCHEMA: JsonObject = {
  type: "object",
  required: ["message"],
  properties: { message: { type: "string" } },
};

const FILE_TYPES: Json[] = ["file", "image"];
const HOLDS_SCHEMA = ["items", "additionalProperties", "contains", "not", "if", "then", "else"];
const HOLDS_LIST = ["anyOf", "oneOf", "allOf", "prefixItems", "items"];
const HOLDS_MAP = ["properties", "patternProperties", "$defs", "definitions"];

/** A copy of the schema with `change` applied to it and to every schema inside it. */
export function mapSchema(
  schema: JsonObject,
  change: (schema: JsonObject) => JsonObject,
): JsonObject {
  const inner = (value: Json): Json => (isJsonObject(value) ? mapSchema(value, change) : value);
  const entries = Object.entries(schema).map(([key, value]): [string, Json] => {
    if (Array.isArray(value)) return [key, HOLDS_LIST.includes(key) ? value.map(inner) : value];
    if (HOLDS_SCHEMA.includes(key)) return [key, inner(value)];
    if (!HOLDS_MAP.includes(key) || !isJsonObject(value)) return [key, value];
    return [key, Object.fromEntries(Object.entries(value).map(([name, it]) => [name, inner(it)]))];
  });
  return change(Object.fromEntries(entries));
}

export function typesOf(schema: JsonObject): Json[] {
  return schema.type === undefined ? [] : [schema.type].flat();
}

export function isFileField(schema: JsonObject): boolean {
  return typesOf(schema).some((type) => FILE_TYPES.includes(type));
}

/** The field as plain JSON Schema, where a file is its id. */
export function fileAsId(schema: JsonObject): JsonObject {
  if (!isFileField(schema)) return schema;
  const types = [
    ...new Set(typesOf(schema).map((it) => (FILE_TYPES.includes(it) ? "string" : it))),
  ];
  return { ...schema, type: types.length === 1 ? "string" : types };
}

export function propertiesOf(schema: JsonObject): JsonObject {
  return isJsonObject(schema.properties) ? schema.properties : {};
}

/** The schema as its callers see it, where these fields do not exist. */
export function withoutFields(schema: JsonObject, names: string[]): JsonObject {
  if (names.length === 0) return schema;
  const hidden = new Set<Json>(names);
  const kept = Object.entries(propertiesOf(schema)).filter(([name]) => !hidden.has(name));
  const rest: JsonObject = { ...schema, properties: Object.fromEntries(kept) };
  if (Array.isArray(schema.required))
    rest.required = schema.required.filter((name) => !hidden.has(name));
  return rest;
}

/** The schema in which the property at `path` is called `to`. A number in it stands for a list's items. */
export function renameProperty(
  schema: JsonObject,
  [key = "", ...rest]: (string | number)[],
  to: string,
): JsonObject {
  const properties = propertiesOf(schema);
  if (rest.length > 0) {
    const inner = renameProperty(objectOf(childSchema(schema, key)), rest, to);
    if (typeof key === "number") return { ...schema, items: inner };
    return { ...schema, properties: { ...properties, [key]: inner } };
  }
  const renamed = { ...schema, properties: renameKey(properties, String(key), to) };
  if (!Array.isArray(schema.required)) return renamed;
  return { ...renamed, required: schema.required.map((name) => (name === key ? to : name)) };
}

/** The schema of a property or a list item, if it has one. */
export function childSchema(schema: JsonObject, key: string | number): JsonObject | undefined {
  const child = typeof key === "number" ? schema.items : own(propertiesOf(schema), key);
  return isJsonObject(child) ? child : undefined;
}

/** The fields that a caller must send. One with a default may always be left out. */
export function requiredFields(schema: JsonObject): string[] {
  const names = Array.isArray(schema.required) ? schema.required : [];
  return names
    .filter((name) => typeof name === "string")
    .filter((name) => defaultOf(childSchema(schema, name) ?? {}) === null);
}

/**
 * The field's default, or null. Schemas in the wild often quote theirs (`"5"`, `"false"`), which
 * is read as what it spells. One that is of another type even then counts as none.
 */
export function defaultOf(field: JsonObject): Json {
  const given = field.default ?? null;
  const types = typesOf(fileAsId(field));
  const fits = (value: Json): boolean =>
    types.includes(Array.isArray(value) ? "array" : typeof value) ||
    (types.includes("integer") && Number.isInteger(value));
  if (types.length === 0 || fits(given)) return given;
  if (typeof given !== "string")
    return types.includes("string") && typeof given === "number" ? String(given) : null;
  try {
    const spelled = JSON.parse(/^(true|false)$/i.test(given) ? given.toLowerCase() : given) as Json;
    if (!fits(spelled)) return null;
    return typeof spelled === "boolean" ? spelled : parseExactly(given);
  } catch {
    return null;
  }
}
