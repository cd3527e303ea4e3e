import type { JsonObject } from "@/lib/core/json";

export const OUTPUT_TYPES = ["string", "number", "integer", "boolean", "array", "object"];

const LABELS = ["type", "title", "description"];

export type OutputFields = Record<string, JsonObject>;

/** How an agent's answer becomes its output. */
export type OutputContract = { prose: string } | { schema: JsonObject };

/** It has a type and labels, and no constraint. */
export function isBare(field: JsonObject): boolean {
  return Object.keys(field).every((key) => LABELS.includes(key));
}

/** A single text field takes the reply as it is. Anything else is asked for as structured output. */
export function outputContract(fields: OutputFields | null | undefined): OutputContract {
  const entries = Object.entries(fields ?? {});
  const [first] = entries;
  if (!first) return { prose: "response" };
  const [name, field] = first;
  if (entries.length === 1 && field.type === "string" && isBare(field)) return { prose: name };
  const properties = Object.fromEntries(entries);
  return {
    schema: {
      type: "object",
      properties,
      required: Object.keys(properties),
      additionalProperties: false,
    },
  };
}
