// A service's schema, in any dialect, as one that Start takes. It refuses nothing that the service would accept.
import { isCheckable } from "@/lib/ai/mcp/tool-schema";
import { groupBy } from "@/lib/core/group-by";
import { asText, isJsonObject, listOf, type Json, type JsonObject } from "@/lib/core/json";
import { propertiesOf, typesOf } from "@/lib/core/workflow/input-schema";
import { plainProse } from "./prose";
import { overlaid, partsOf } from "./references";

/** A schema that is too large is tried again with fewer levels. What lies below them is left open. */
const DEPTHS = [16, 6, 4, 3, 2];
const MOST_FIELDS = 400;
const LONGEST_DESCRIPTION = 300;
const TYPES: Json[] = ["string", "number", "integer", "boolean", "object", "array", "null"];
const LIMITS = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "minProperties",
  "maxProperties",
];

interface Walk {
  root: JsonObject;
  /** Binary text stands for a file, as in an upload. */
  takesFiles: boolean;
  room: number;
}

export function startSchema(
  schema: Json | undefined,
  root: JsonObject,
  takesFiles = false,
): JsonObject {
  for (const depth of DEPTHS) {
    const walk = { root, takesFiles, room: MOST_FIELDS };
    const converted = convert([schema ?? {}], walk, depth, []);
    if (walk.room >= 0) return converted;
  }
  return convert([schema ?? {}], { root, takesFiles, room: Infinity }, 1, []);
}

/** A value must fit all of `schemas`. `trail` has those above it, by which a cycle is noticed. */
function convert(schemas: Json[], walk: Walk, depth: number, trail: Json[]): JsonObject {
  if (--walk.room < 0) return {};
  const parts = schemas.flatMap((schema) => partsOf(schema, walk.root));
  const whole = overlaid(parts);
  const plain = ownKeywords(whole, walk);
  const isList = typesOf(plain).includes("array");
  if (depth === 0 || schemas.every((schema) => trail.includes(schema)))
    return isList ? { ...plain, items: {} } : plain;
  const inner = (below: Json[]): JsonObject =>
    convert(below, walk, depth - 1, [...trail, ...schemas]);

  const declared = groupBy(
    parts.flatMap((part) => Object.entries(propertiesOf(part))),
    ([name]) => name,
  );
  const readOnly = new Set<Json>();
  const properties = [...declared].flatMap(([name, entries]) => {
    const all = entries.map(([, schema]) => schema);
    if (overlaid(all.flatMap((it) => partsOf(it, walk.root))).readOnly !== true)
      return [[name, inner(all)] as const];
    readOnly.add(name);
    return [];
  });
  const required = new Set(parts.flatMap((part) => listOf(part.required).map(asText)));
  const needed = [...required].filter((name) => !readOnly.has(name));
  // Few documents keep their `oneOf` exclusive, and the service is the one to judge that.
  const choices = listOf(whole.oneOf ?? whole.anyOf).map((choice) => inner([choice]));
  const others = whole.patternProperties ? true : whole.additionalProperties;
  return {
    ...plain,
    ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
    ...(needed.length > 0 && { required: needed }),
    ...(typeof others === "boolean" && { additionalProperties: others }),
    ...(isJsonObject(others) && { additionalProperties: inner([others]) }),
    ...(isList && { items: whole.prefixItems ? {} : inner(parts.flatMap((it) => it.items ?? [])) }),
    ...(choices.length > 0 && { anyOf: choices }),
  };
}

/** Those that hold no other schema. */
function ownKeywords(schema: JsonObject, { takesFiles }: Walk): JsonObject {
  // A default of Start would be sent, and in an update would overwrite what the caller left alone.
  const usual =
    isScalar(schema.default) && schema.default !== "" ? `Default: ${asText(schema.default)}.` : "";
  const description = [schema.description ?? schema.title, usual]
    .map((it) => plainProse(it, LONGEST_DESCRIPTION))
    .join(" ")
    .trim();
  const described: JsonObject = description ? { description } : {};
  const isBinary =
    schema.type === "file" ||
    schema.format === "binary" ||
    (schema.contentMediaType && !schema.contentEncoding);
  if (takesFiles && isBinary) return { type: "file", ...described };

  const types = typesOf(schema).filter((type) => TYPES.includes(type));
  if (types.length === 0 && (schema.properties || schema.items))
    types.push(schema.items ? "array" : "object");
  const isText = types.join() === "string";
  const choices = (schema.const === undefined ? listOf(schema.enum) : [schema.const]).filter(
    (it) => it !== null,
  );
  if (schema.nullable === true && types.length > 0) types.push("null");
  // YAML reads an unquoted 1 as a number, even in the choices of a text.
  const offered = [
    ...choices.filter(isScalar).map((it) => (isText ? asText(it) : it)),
    ...(types.includes("null") ? [null] : []),
  ];
  return {
    ...(types.length > 0 && { type: types.length > 1 ? [...new Set(types)] : (types[0] as Json) }),
    ...described,
    ...(choices.length > 0 && choices.every(isScalar) && { enum: [...new Set(offered)] }),
    ...(typeof schema.format === "string" && { format: schema.format }),
    ...(isCheckable(schema.pattern) && { pattern: schema.pattern }),
    ...(schema.uniqueItems === true && { uniqueItems: true }),
    ...limitsOf(schema),
  };
}

/** Not a number so large that reading the document has rounded it. */
function isScalar(value: Json | undefined): value is string | number | boolean {
  if (typeof value === "number") return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return typeof value === "string" || typeof value === "boolean";
}

/** Before 3.1, `exclusiveMinimum: true` says how to read `minimum`. */
function limitsOf(schema: JsonObject): JsonObject {
  const entries = LIMITS.flatMap((key) => {
    const exclusive = key.replace(/^m/, "exclusiveM");
    const value = schema[key];
    return typeof value === "number" && isScalar(value)
      ? [[schema[exclusive] === true ? exclusive : key, value]]
      : [];
  });
  return Object.fromEntries(entries) as JsonObject;
}
