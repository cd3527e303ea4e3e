import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { termsOf, wordsOf } from "./words";

export type ParameterKind =
  | "choice"
  | "number"
  | "boolean"
  | "object"
  | "file"
  | "email"
  | "url"
  | "date"
  | "id"
  | "place"
  | "person"
  | "prose"
  | "text";

/** What a schema's property asks for. For a list, `kind` and `schema` are those of an item. */
export interface Parameter {
  name: string;
  words: string[];
  description: string;
  kind: ParameterKind;
  isList: boolean;
  required: boolean;
  schema: JsonObject;
  choices: Json[];
  nameTerms: Set<string>;
  descriptionTerms: Set<string>;
  children: Parameter[];
}

const DEEPEST = 4;
const LONGEST_DESCRIPTION = 1024;

/** Tried on the last word of the name, and then on the start of the description. */
const KINDS_BY_WORD: [ParameterKind, RegExp][] = [
  ["email", /^e?mails?$/],
  ["url", /^(url|uri|link|website)s?$/],
  ["date", /^(date|deadline|birthday|day|due)s?$/],
  ["id", /^(id|identifier|number|no|reference|ref|sku)s?$/],
  [
    "place",
    /^(city|cities|town|country|location|place|destination|origin|region|state|address)s?$/,
  ],
  ["person", /^(person|employee|customer|user|author|owner|assignee|recipient|colleague)s?$/],
  [
    "prose",
    /^(message|query|question|text|summary|title|subject|description|body|content|prompt|request|reason|note|comment|issue|problem|input|topic|feedback|task)$/,
  ],
];

const KINDS_BY_FORMAT = new Map<Json | undefined, ParameterKind>([
  ["email", "email"],
  ["uri", "url"],
  ["date", "date"],
  ["date-time", "date"],
  ["uuid", "id"],
]);

export function parametersOf(schema: JsonObject, depth = 1): Parameter[] {
  if (!isJsonObject(schema.properties) || depth > DEEPEST) return [];
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  return Object.entries(schema.properties).map(([name, property]) =>
    toParameter(name, withoutNull(property), required.has(name), depth),
  );
}

function toParameter(name: string, own: JsonObject, required: boolean, depth: number): Parameter {
  const isList = typeOf(own) === "array";
  const schema = isList ? withoutNull(own.items) : own;
  const labels = [own.title, own.description].filter((label) => typeof label === "string");
  const description = labels.join(". ").slice(0, LONGEST_DESCRIPTION);
  const words = wordsOf(name);
  const choices = Array.isArray(schema.enum) ? schema.enum.filter((item) => item !== null) : [];
  return {
    name,
    words,
    description,
    kind: choices.length > 0 ? "choice" : kindOf(schema, words, description),
    isList,
    required: required && own.default === undefined,
    schema,
    choices,
    nameTerms: termsOf(name),
    descriptionTerms: termsOf(description),
    children: parametersOf(schema, depth + 1),
  };
}

/** An optional field may be written as a choice between its real schema and null. */
function withoutNull(schema: Json | undefined): JsonObject {
  if (!isJsonObject(schema)) return {};
  const options = schema.anyOf ?? schema.oneOf;
  const real = Array.isArray(options) ? options.filter(isJsonObject) : [];
  return { ...schema, ...real.find((option) => option.type !== "null") };
}

export function typeOf(schema: JsonObject): Json | undefined {
  return [schema.type].flat().find((type) => type !== "null");
}

function kindOf(schema: JsonObject, words: string[], description: string): ParameterKind {
  const type = typeOf(schema);
  if (type === "integer" || type === "number") return "number";
  if (type === "boolean" || type === "object") return type;
  if (description.includes("file_id")) return "file";
  const head = words.filter((word) => word !== "name").at(-1);
  const named = words.includes("email") && head === "address" ? "email" : kindOfWord(head);
  const described = wordsOf(description).slice(0, 4).map(kindOfWord);
  const fallback = described.find((kind) => kind && kind !== "prose" && kind !== "person");
  return KINDS_BY_FORMAT.get(schema.format) ?? named ?? fallback ?? "text";
}

function kindOfWord(word = ""): ParameterKind | undefined {
  return KINDS_BY_WORD.find(([, pattern]) => pattern.test(word))?.[0];
}
