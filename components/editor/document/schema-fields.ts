import {
  isJsonObject,
  listOf,
  objectOf,
  own,
  textOf,
  type Json,
  type JsonObject,
} from "@/lib/core/json";
import { propertiesOf, typesOf } from "@/lib/core/workflow/input-schema";
import { unlessEmpty, withKey } from "./values";

// Edits of the fields of a JSON Schema for an object. Each keeps the keywords it is not about.

export function setField(schema: JsonObject, name: string, field: JsonObject): JsonObject {
  return { type: "object", ...schema, properties: withKey(propertiesOf(schema), name, field) };
}

export function removeField(schema: JsonObject, name: string): JsonObject {
  const properties = withKey(propertiesOf(schema), name, undefined);
  return setRequired({ ...schema, properties }, name, false);
}

/** Swaps the field with the one `by` places on. */
export function moveField(schema: JsonObject, name: string, by: number): JsonObject {
  const fields = Object.entries(propertiesOf(schema));
  const from = fields.findIndex(([key]) => key === name);
  const [moved, other] = [fields[from], fields[from + by]];
  if (!moved || !other) return schema;
  const properties = Object.fromEntries(fields.with(from, other).with(from + by, moved));
  return { ...schema, properties };
}

/** The field's one type, leaving null aside. Empty if it has none, or several. */
export function mainTypeOf(field: JsonObject): string {
  const types = typesOf(field).filter((type) => type !== "null");
  return types.length === 1 ? textOf(types[0]) : "";
}

/** The schema of a list's items. Null if it is no list, or gives each place a schema of its own. */
export function itemsOf(field: JsonObject): JsonObject | null {
  const items = field.items ?? {};
  return mainTypeOf(field) === "array" && isJsonObject(items) ? items : null;
}

export function fieldOf(schema: JsonObject, name: string): JsonObject {
  return objectOf(own(propertiesOf(schema), name));
}

export function isRequired(schema: JsonObject, name: string): boolean {
  return listOf(schema.required).includes(name);
}

export function setRequired(schema: JsonObject, name: string, required: boolean): JsonObject {
  const others = listOf(schema.required).filter((it) => it !== name);
  const names = required ? [...others, name] : others;
  return withKey(schema, "required", unlessEmpty(names));
}

const NUMBER_KEYWORDS = ["minimum", "maximum"];

/** The keywords that the builder shows for one type alone. */
const TYPE_KEYWORDS: Record<string, string[]> = {
  string: ["minLength", "maxLength", "format", "pattern"],
  number: NUMBER_KEYWORDS,
  integer: NUMBER_KEYWORDS,
  array: ["items", "minItems", "maxItems"],
  object: ["properties", "required"],
};

/** What was shown for the old type alone goes with it, as do choices and a default that no longer fit. */
export function setFieldType(old: JsonObject, type: string): JsonObject {
  const kept = own(TYPE_KEYWORDS, type) ?? [];
  const gone = (own(TYPE_KEYWORDS, mainTypeOf(old)) ?? []).filter((it) => !kept.includes(it));
  const field = Object.fromEntries(Object.entries(old).filter(([key]) => !gone.includes(key)));
  if (type === "array") field.items ??= { type: "string" };
  const choices = listOf(field.enum).filter((choice) => fitsType(choice, type));
  const retyped = withKey({ ...field, type }, "enum", unlessEmpty(choices));
  return withKey(retyped, "default", fitsType(field.default, type) ? field.default : undefined);
}

function fitsType(value: Json | undefined, type: string): boolean {
  if (type === "integer") return Number.isInteger(value);
  if (Array.isArray(value)) return type === "array";
  return value !== null && typeof value === type;
}
