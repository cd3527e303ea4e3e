// Finds the `file` and `image` fields of an input, at any depth.
import { fileIdOf, isFileValue, looksLikeFileId } from "../file";
import { isJsonObject, own, type Json, type JsonObject } from "../json";
import { memoized } from "../memoized";
import { referredSchema } from "./input-outline";
import { isFileField, mapSchema, propertiesOf, typesOf } from "./input-schema";

export interface FileField {
  /** Dotted, as in a problem. */
  path: string;
  id: string;
  mustBeImage: boolean;
}

export const hasFileFields = memoized((schema: JsonObject): boolean => {
  let found = false;
  mapSchema(schema, (part) => {
    found ||= isFileField(part);
    return part;
  });
  return found;
});

/** The input with each file in it, whether an id or a whole `FileValue`, replaced. */
export function mapFileFields(
  root: JsonObject,
  input: JsonObject,
  replace: (field: FileField) => Json,
): JsonObject {
  function walk(described: (Json | undefined)[], value: Json, path: string[]): Json {
    const schemas = withAlternatives(described, root);
    if (schemas.length === 0) return value;
    const types = schemas.flatMap(typesOf);
    const id = schemas.some(isFileField) ? fileIdOf(value) : null;
    if (id !== null && !isMeantAsData(value, types))
      return replace({ path: path.join("."), id, mustBeImage: !types.includes("file") });
    const inner = (item: Json, key: string | number): Json =>
      walk(
        schemas.map((schema) => schemaAt(schema, key)),
        item,
        [...path, String(key)],
      );
    if (Array.isArray(value)) return value.map(inner);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item, key)]));
  }

  return hasFileFields(root) ? (walk([root], input, []) as JsonObject) : input;
}

export function fileFieldsOf(schema: JsonObject, input: JsonObject): FileField[] {
  const fields: FileField[] = [];
  mapFileFields(schema, input, (field) => fields.push(field));
  return fields;
}

/** Where text or an object will do too, only what has the shape of a file is taken for one. */
function isMeantAsData(value: Json, types: Json[]): boolean {
  if (typeof value === "string") return types.includes("string") && !looksLikeFileId(value);
  return types.includes("object") && !isFileValue(value);
}

function withAlternatives(described: (Json | undefined)[], root: JsonObject): JsonObject[] {
  // The set grows while it is walked.
  const schemas = new Set(described.filter(isJsonObject));
  for (const schema of schemas) {
    const others = [referredSchema(schema, root), schema.anyOf, schema.oneOf, schema.allOf];
    for (const other of [...others, schema.then, schema.else].flat())
      if (isJsonObject(other)) schemas.add(other);
  }
  return [...schemas];
}

function schemaAt(schema: JsonObject, key: string | number): Json | undefined {
  if (typeof key === "string") return own(propertiesOf(schema), key) ?? schema.additionalProperties;
  const tuple = schema.prefixItems ?? schema.items;
  return (Array.isArray(tuple) ? tuple[key] : undefined) ?? schema.items;
}
