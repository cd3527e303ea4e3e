import { cutText, isJsonObject, listOf, textOf, type Json } from "@/lib/core/json";
import { countTerms, type TermCounts } from "./term-counts";

/** What a workflow or a tool is found by. */
export interface Findable {
  name: string;
  description: string;
  examples: readonly string[];
  /** The JSON Schema of its input. */
  parameters: Json;
}

const LONGEST_FIELD = 10_000;

/** Its inputs say less about its purpose than the rest does. */
export function capabilityTerms({ name, description, examples, parameters }: Findable): TermCounts {
  const field = (text: string, weight: number): [string, number] => [
    cutText(text, LONGEST_FIELD),
    weight,
  ];
  return countTerms(
    field(name, 2),
    field(description, 2),
    field(examples.join("\n"), 2),
    field(wordingOf(parameters).join("\n"), 1),
  );
}

function wordingOf(schema: Json | undefined): string[] {
  if (!isJsonObject(schema)) return [];
  const fields = Object.entries(isJsonObject(schema.properties) ? schema.properties : {});
  return [
    ...[schema.title, schema.description, ...listOf(schema.enum)].map(textOf),
    ...fields.flatMap(([name, field]) => [name, ...wordingOf(field)]),
    ...wordingOf(schema.items),
  ];
}
