import { own, type Json, type JsonObject } from "@/lib/contract/json";
import { propertiesOf } from "@/lib/workflow/input-schema";
import { listOf, objectOf, renameKey, withKey } from "./values";

// Edits of the fields of a JSON Schema for an object. Each keeps the keywords it is not about.

export function setField(schema: JsonObject, name: string, field: JsonObject): JsonObject {
  return { type: "object", ...schema, properties: withKey(propertiesOf(schema), name, field) };
}

export function removeField(schema: JsonObject, name: string): JsonObject {
  const properties = withKey(propertiesOf(schema), name, undefined);
  return setRequired({ ...schema, properties }, name, false);
}

export function renameField(schema: JsonObject, from: string, to: string): JsonObject {
  const renamed = { ...schema, properties: renameKey(propertiesOf(schema), from, to) };
  if (!isRequired(schema, from)) return renamed;
  return { ...renamed, required: listOf(schema.required).map((it) => (it === from ? to : it)) };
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
  return withKey(schema, "required", names.length > 0 ? names : undefined);
}

/** Choices and a default that the new type would refuse go with the old one. */
export function setFieldType(field: JsonObject, type: string): JsonObject {
  const choices = listOf(field.enum).filter((choice) => fitsType(choice, type));
  const retyped = withKey({ ...field, type }, "enum", choices.length > 0 ? choices : undefined);
  return withKey(retyped, "default", fitsType(field.default, type) ? field.default : undefined);
}

function fitsType(value: Json | undefined, type: string): boolean {
  if (type === "integer") return Number.isInteger(value);
  if (Array.isArray(value)) return type === "array";
  return value !== null && typeof value === type;
}
