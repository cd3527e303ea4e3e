// What a value may be, as far as that is known before a run.
import { isJsonObject, objectOf, type Json, type JsonObject } from "../json";
import type { ValueType } from "../node-definition";
import { isFileField, typesOf } from "./input-schema";
import type { Key } from "./reference";

/** One thing that a value may be. */
export interface Variant extends ValueType {
  fields: Map<string, Field>;
  items: Possible;
  /** It may have more inside than its fields and items. */
  isOpen: boolean;
}

/** Empty for a value that is never there. */
export type Possible = Variant[];

export interface Field {
  /** Where its name is given, so that a rename knows its readers. */
  declaration: string;
  value: () => Possible;
}

export const nodeDeclaration = (id: string): string => JSON.stringify(["node", id]);

export const memoryDeclaration = (topId: string, key: string): string =>
  JSON.stringify(["memory", topId, key]);

/** `path` is in the node's output, with 0 for any item of a list. */
export const fieldDeclaration = (id: string, path: Key[]): string =>
  JSON.stringify(["field", id, ...path]);

export function variant(type: string, more: Partial<Variant> = {}): Variant {
  return { types: [type], choices: null, fields: new Map(), items: [], isOpen: false, ...more };
}

export const UNKNOWN: Variant = variant("", { types: [], isOpen: true });

export function union(values: Possible[]): Possible {
  return [...new Set(values.flat())];
}

const OPENING_KEYWORDS = [
  ...["additionalProperties", "patternProperties", "dependencies"],
  ...["$ref", "allOf", "anyOf", "oneOf", "if"],
];

/** An object that lists its properties is taken to have no others, unless it says so. */
export function variantOfSchema(
  schema: JsonObject,
  declare: (key: Key) => string,
  inner: (schema: JsonObject, key: Key) => Possible,
): Variant {
  const types = typesOf(schema).map(String);
  const fields = Object.entries(objectOf(schema.properties)).map(([name, field]) => {
    const value = inner(objectOf(field), name);
    return [name, { declaration: declare(name), value: () => value }] as const;
  });
  const isListed = isJsonObject(schema.properties) && !OPENING_KEYWORDS.some((it) => schema[it]);
  const mayBeObject = types.length === 0 || types.includes("object");
  return {
    types,
    choices: Array.isArray(schema.enum) ? schema.enum : null,
    fields: new Map(fields),
    items: types.includes("array") || schema.items ? inner(objectOf(schema.items), 0) : [],
    isOpen: isFileField(schema) || (mayBeObject && !isListed),
  };
}

export function variantOfLiteral(literal: Json): Variant {
  if (Array.isArray(literal)) return variant("array", { items: [UNKNOWN] });
  return variant(literal === null ? "null" : typeof literal);
}

/** One key of a path, read from `holder`. */
export interface Lookup {
  holder: Possible;
  /** The fields that the key may mean. */
  meanings: Field[];
  /** It may also be in a part of which nothing is known. */
  mayBeUndeclared: boolean;
  found: Possible;
}

/** One for each key of the path. */
export function lookUp(root: Possible, path: Key[]): Lookup[] {
  let found = root;
  return path.map((key) => {
    const holder = found;
    const fields = holder.flatMap((it) => it.fields.get(String(key)) ?? []);
    const mayBeUndeclared = holder.some((it) => it.isOpen && !it.fields.has(String(key)));
    found = union([
      ...fields.map((field) => field.value()),
      ...(typeof key === "number" ? holder.map(({ items }) => items) : []),
      mayBeUndeclared ? [UNKNOWN] : [],
    ]);
    return { holder, meanings: fields, mayBeUndeclared, found };
  });
}

export function valueAt(root: Possible, path: Key[]): Possible {
  return lookUp(root, path).at(-1)?.found ?? root;
}

/** Every field of the value, at any depth, with its name. */
export function* fieldsWithin(value: Possible): Generator<[string, Field]> {
  // The set grows while it is walked.
  const variants = new Set(value);
  for (const { fields, items } of variants) {
    yield* fields;
    const inside = [items, ...[...fields.values()].map((field) => field.value())];
    for (const it of inside.flat()) variants.add(it);
  }
}
