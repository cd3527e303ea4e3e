import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { memoized } from "@/lib/core/memoized";
import type { ToolSpec } from "@/lib/core/model";

const SCHEMA_MAPS = new Set(["properties", "$defs", "definitions", "patternProperties"]);
const SCHEMA_HOLDERS = new Set(
  "items prefixItems additionalProperties anyOf oneOf allOf not".split(" "),
);
const PLAIN_KEYWORDS = new Set(["type", "description", "properties", "required", "items"]);

/**
 * A tool as the server gets it. Nothing left out here is lost to the run: the model reads it in
 * the description, and arguments are validated against the real schema.
 *
 * `plain` keeps only the keywords that every server knows.
 */
export function wireFunction(tool: ToolSpec, plain: boolean): JsonObject {
  const { name, description } = tool;
  const parameters = plain ? rewrite(tool.parameters, isPlain) : anchored(tool.parameters);
  const takesNothing = Object.keys(parameters.properties ?? {}).length === 0;
  if (plain && takesNothing) return { name, description };
  return { name, description, parameters };
}

/** A workflow's schema is sent with every request of every run. */
const anchored = memoized((schema: JsonObject) => rewrite(schema, isAnchored));

/** A name that the model made up may be one that its own server refuses in the history. */
export function legalName(name: string): string {
  return name.slice(0, 64).replace(/[^\w-]/g, "_") || "unnamed";
}

type Keeps = (keyword: string, value: Json) => boolean;

/** llama.cpp refuses the whole request over one pattern without anchors. */
export function isAnchored(keyword: string, value: Json): boolean {
  return keyword !== "pattern" || /^\^.*\$$/s.test(String(value));
}

function isPlain(keyword: string, value: Json): boolean {
  if (keyword === "type") return typeof value === "string";
  if (keyword !== "enum") return PLAIN_KEYWORDS.has(keyword);
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** Moves the keywords that it does not keep into descriptions. */
export function rewrite(schema: JsonObject, keeps: Keeps): JsonObject {
  const kept: [string, Json][] = [];
  const notes: string[] = [];
  for (const [keyword, value] of Object.entries(schema)) {
    if (keeps(keyword, value)) kept.push([keyword, rewriteInside(keyword, value, keeps)]);
    else notes.push(`${keyword}: ${JSON.stringify(value)}`);
  }
  if (notes.length > 0) {
    kept.push(["description", `${schema.description ?? ""} (${notes.join(", ")})`.trim()]);
  }
  return Object.fromEntries(kept);
}

function rewriteInside(keyword: string, value: Json, keeps: Keeps): Json {
  const visit = (item: Json): Json => (isJsonObject(item) ? rewrite(item, keeps) : item);
  if (SCHEMA_HOLDERS.has(keyword)) return Array.isArray(value) ? value.map(visit) : visit(value);
  if (!SCHEMA_MAPS.has(keyword) || !isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, visit(item)]));
}
