import { LRUCache } from "lru-cache";
import type { ToolSpec } from "@/lib/core/model";
import { parametersOf, type Parameter } from "./parameters";
import { actionOf, stem, termsOf, wordsOf } from "./words";

/** What the planner knows of a tool: all of it comes from the name, description and schema. */
export interface ToolProfile {
  name: string;
  nameTerms: Set<string>;
  descriptionTerms: Set<string>;
  /** Every term of the tool, weighted by where it stands. */
  weights: Map<string, number>;
  /** What it changes, going by the verb that its description or its name starts with. */
  action: string | undefined;
  parameters: Parameter[];
}

const WEIGHTS = { name: 3, description: 2, parameterName: 1.5, parameterText: 0.75 };

const profiles = new LRUCache<string, ToolProfile>({
  maxSize: 4_000_000,
  sizeCalculation: (_profile, key) => key.length,
});

export function profileOf(tool: ToolSpec): ToolProfile {
  const key = JSON.stringify(tool);
  const profile = profiles.get(key) ?? buildProfile(tool);
  profiles.set(key, profile);
  return profile;
}

/** `uc_order-status` reads "Order status". */
export function titleOf(toolName: string): string {
  const words = toolName.replace(/^uc_/, "").replace(/[_-]+/g, " ").trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function buildProfile({ name, description, parameters: schema }: ToolSpec): ToolProfile {
  const parameters = parametersOf(schema);
  const meaningful = termsOf(titleOf(name));
  // A tool called "Search" or "Help" has only a filler word to be found by.
  const nameTerms = meaningful.size > 0 ? meaningful : new Set(wordsOf(titleOf(name)).map(stem));
  const descriptionTerms = termsOf(description);
  const weights = new Map<string, number>();
  function weigh(terms: Set<string>, weight: number): void {
    for (const term of terms) weights.set(term, Math.max(weights.get(term) ?? 0, weight));
  }
  function weighParameter(parameter: Parameter): void {
    weigh(parameter.nameTerms, WEIGHTS.parameterName);
    weigh(termsOf(JSON.stringify(parameter.choices)), WEIGHTS.parameterName);
    weigh(parameter.descriptionTerms, WEIGHTS.parameterText);
    parameter.children.forEach(weighParameter);
  }
  weigh(nameTerms, WEIGHTS.name);
  weigh(descriptionTerms, WEIGHTS.description);
  parameters.forEach(weighParameter);
  const action = actionIn(titleOf(name), description);
  return { name, nameTerms, descriptionTerms, weights, action, parameters };
}

/** "Order status" and "Reports the weather" change nothing, though each starts like an order. */
function actionIn(title: string, description: string): string | undefined {
  const named = wordsOf(title);
  const described = wordsOf(description);
  const words = described[0] === "run" || described.length === 0 ? named : described;
  const [verb = "", next = ""] = words;
  const reads = /^(status|history|details|lookup|search|list|info|tracking|of)$/.test(next);
  return reads || /^report|(ing|ed)$/.test(verb) ? undefined : actionOf(stem(verb));
}
