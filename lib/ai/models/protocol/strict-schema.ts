import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { isAnchored, rewrite } from "./tool-schemas";

const STRICT_KEYWORDS = new Set(
  `type title description properties required additionalProperties items anyOf enum const pattern
  minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems`.split(/\s+/),
);
const STRICT_FORMATS = new Set<Json>(
  "date-time time date duration email hostname ipv4 ipv6 uuid".split(" "),
);
/** These give a value its shape, which a note in a description cannot. */
const UNSUPPORTED = "$ref oneOf allOf prefixItems patternProperties if".split(" ");

/**
 * The schema as strict mode wants it: objects closed, every property required, and optional ones
 * nullable. Null when that would forbid a value that the schema allows, as for a free-form object.
 */
export function strictSchema(schema: JsonObject): JsonObject | null {
  const strict = tighten(schema);
  return strict && rewrite(strict, isStrictKeyword);
}

function isStrictKeyword(keyword: string, value: Json): boolean {
  if (keyword === "format") return STRICT_FORMATS.has(value);
  return STRICT_KEYWORDS.has(keyword) && isAnchored(keyword, value);
}

function tighten(schema: Json | undefined): JsonObject | null {
  if (!isJsonObject(schema) || UNSUPPORTED.some((keyword) => keyword in schema)) return null;
  if (Array.isArray(schema.anyOf)) {
    const anyOf = schema.anyOf.map(tighten);
    return anyOf.includes(null) || schema.type ? null : { ...schema, anyOf };
  }
  if (!schema.type) return null;
  const types = [schema.type].flat();
  if (types.includes("object")) return types.includes("array") ? null : tightenObject(schema);
  if (!types.includes("array")) return schema;
  const items = tighten(schema.items);
  return items && { ...schema, items };
}

function tightenObject(schema: JsonObject): JsonObject | null {
  const given = Object.entries(isJsonObject(schema.properties) ? schema.properties : {});
  if (schema.additionalProperties ?? given.length === 0) return null;
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  const properties: [string, Json][] = [];
  for (const [name, property] of given) {
    const strict = tighten(property);
    if (!strict) return null;
    properties.push([name, required.has(name) ? strict : nullable(strict)]);
  }
  return {
    ...schema,
    properties: Object.fromEntries(properties),
    required: properties.map(([name]) => name),
    additionalProperties: false,
  };
}

function nullable(schema: JsonObject): JsonObject {
  // Anthropic refuses an `enum` beside a list of types.
  if (!schema.type || "const" in schema || "enum" in schema) {
    return { anyOf: [schema, { type: "null" }] };
  }
  return { ...schema, type: [...new Set([schema.type, "null"].flat())] };
}
