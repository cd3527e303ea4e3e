import { isJsonObject, listOf, objectOf, type JsonObject } from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { Budget } from "@/lib/core/workflow/document";

/** An agent's `input_fields` and `output_fields`. Empty where it declares none. */
export interface DeclaredFields {
  inputs: JsonObject;
  outputs: JsonObject;
}

/** What the Debugger needs of a run's snapshot. */
export interface RunOutline {
  /** The names that builders gave their nodes, by node id. */
  names: Record<string, string>;
  declared: Record<string, DeclaredFields>;
  /** What each Code node runs. */
  code: Record<string, string>;
  budget: Budget;
}

export function outlineOf(document: JsonObject): RunOutline {
  const nodes = listOf(document.nodes).filter(isJsonObject);
  const configs = nodes.map((node) => [String(node.id), configOf(node)] as const);
  const names = configs.flatMap(([id, { name }]) =>
    typeof name === "string" && name.trim() ? [[id, name]] : [],
  );
  const declared = configs.flatMap(([id, { input_fields: inputs, output_fields: outputs }]) =>
    inputs || outputs ? [[id, { inputs: objectOf(inputs), outputs: objectOf(outputs) }]] : [],
  );
  return {
    names: Object.fromEntries(names),
    declared: Object.fromEntries(declared),
    code: Object.fromEntries(
      configs.flatMap(([id, { code }]) => (typeof code === "string" ? [[id, code]] : [])),
    ),
    budget: objectOf(document.budget),
  };
}
