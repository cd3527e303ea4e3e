import { capabilityTerms } from "@/lib/ai/search/capability-terms";
import type { TermCounts } from "@/lib/ai/search/term-counts";
import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";
import { actionOf, stem, termsOf, wordsOf } from "./words";

/** Tried on the last word of a parameter's name, and then on the start of its description. */
const KINDS = {
  email: /^e?mails?$/,
  url: /^(url|uri|link|website)s?$/,
  date: /^(date|deadline|birthday|day|due)s?$/,
  id: /^(id|identifier|number|reference|ref|sku)s?$/,
  place: /^(city|cities|town|country|location|place|destination|origin|region|state|address)s?$/,
  prose:
    /^(message|query|question|text|summary|title|subject|description|body|content|prompt|request|reason|note|comment|issue|problem|input|topic|task)$/,
};

/** For a list, `kind` and `schema` are those of an item. */
export interface Parameter {
  name: string;
  description: string;
  kind: keyof typeof KINDS | "choice" | "number" | "boolean" | "object" | "file" | "text";
  isList: boolean;
  required: boolean;
  schema: JsonObject;
  choices: Json[];
  nameTerms: Set<string>;
  descriptionTerms: Set<string>;
}

/** What the planner knows of a tool: all of it comes from the name, description, examples and schema. */
export interface ToolProfile {
  name: string;
  nameTerms: Set<string>;
  /** Every term of the tool, weighted by where it stands. */
  weights: Map<string, number>;
  /** What it is ranked by. */
  counts: TermCounts;
  /** What it changes, going by the verb that its description or its name starts with. */
  action: string | undefined;
  parameters: Parameter[];
}

export const WEIGHTS = { name: 3, description: 2, parameterName: 1.5, parameterText: 0.75 };

export function profileOf({
  name,
  description,
  parameters: schema,
  examples = [],
}: ToolSpec & { examples?: string[] }): ToolProfile {
  const parameters = parametersOf(schema);
  const title = titleOf(name);
  // A tool called "Search" or "Help" has only a filler word to be found by.
  const nameTerms = termsOf(title).size > 0 ? termsOf(title) : new Set(wordsOf(title).map(stem));
  const weights = new Map<string, number>();
  function weigh(terms: Set<string>, weight: number): void {
    for (const term of terms) weights.set(term, Math.max(weights.get(term) ?? 0, weight));
  }
  weigh(nameTerms, WEIGHTS.name);
  weigh(termsOf([description, ...examples].join("\n")), WEIGHTS.description);
  for (const parameter of parameters) {
    weigh(termsOf(`${parameter.name} ${parameter.choices.join(" ")}`), WEIGHTS.parameterName);
    weigh(parameter.descriptionTerms, WEIGHTS.parameterText);
  }
  // "Order status" and "Reports the weather" change nothing, though each starts like an order.
  const [verb = "", next = ""] = wordsOf(/^(Run\b|$)/.test(description) ? title : description);
  const reads = /^(status|history|details|lookup|search|list|info|tracking|of)$/.test(next);
  const action = reads || /^report|(ing|ed)$/.test(verb) ? undefined : actionOf(stem(verb));
  const counts = capabilityTerms({ name: title, description, examples, parameters: schema });
  return { name, nameTerms, weights, counts, action, parameters };
}

/** `uc_order-status` reads "Order status". */
export function titleOf(name: string): string {
  const spaced = name.replace(/^uc_/, "").replace(/[_-]+|(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  return spaced.trim().replace(/^./, (first) => first.toUpperCase());
}

export function parametersOf({ properties, required }: JsonObject): Parameter[] {
  return Object.entries(isJsonObject(properties) ? properties : {}).map(([name, property]) => {
    const field = isJsonObject(property) ? property : {};
    const isList = field.type === "array";
    const schema = isList && isJsonObject(field.items) ? field.items : field;
    const description = typeof field.description === "string" ? field.description : "";
    const choices = Array.isArray(schema.enum) ? schema.enum : [];
    return {
      name,
      description,
      kind: choices.length > 0 ? "choice" : kindOf(schema, name, description),
      isList,
      required: Array.isArray(required) && required.includes(name) && !("default" in field),
      schema,
      choices,
      nameTerms: termsOf(name),
      descriptionTerms: termsOf(description),
    };
  });
}

function kindOf(schema: JsonObject, name: string, description: string): Parameter["kind"] {
  const [type] = [schema.type].flat();
  if (type === "integer" || type === "number") return "number";
  if (type === "boolean" || type === "object") return type;
  if (description.includes("file_id")) return "file";
  const kinds = Object.keys(KINDS) as (keyof typeof KINDS)[];
  const kindOfWord = (word = ""): Parameter["kind"] | undefined =>
    kinds.find((kind) => KINDS[kind].test(word));
  const named = kindOfWord(wordsOf(name.replace(/_name$|(?<=mail)_address$/, "")).at(-1));
  const described = wordsOf(description).slice(0, 4).map(kindOfWord);
  const fallback = described.find((kind) => kind && kind !== "prose");
  return kindOfWord(String(schema.format)) ?? named ?? fallback ?? "text";
}
