import type { JsonObject } from "@/lib/core/json";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { typesOf } from "@/lib/core/workflow/input-schema";
import { inputSchemaFault } from "@/lib/core/workflow/validate-input";
import type { AgentSettings } from "./config";
import { isBare, OUTPUT_TYPES, outputContract } from "./output-contract";

/** The part of a node's definition that Agent and Super Agent share. */
export const agentContract = {
  structuredOutputFrom: ({ output_fields, llm_config_id }) =>
    "schema" in outputContract(output_fields)
      ? { connection: llm_config_id, path: "output_fields" }
      : null,
  check: (config) => [...inputProblems(config), ...outputProblems(config)],
} satisfies Partial<NodeDefinition<AgentSettings>>;

function inputProblems({ input_fields }: AgentSettings): ConfigProblem[] {
  return Object.entries(input_fields ?? {})
    .filter(([, field]) => !field?.source?.trim())
    .map(([name]) => ({
      code: "source_missing",
      message: `The input "${name}" has no source. Pick a Start field, or an output of a node before this one.`,
      path: `input_fields.${name}.source`,
    }));
}

function outputProblems({ output_fields }: AgentSettings): ConfigProblem[] {
  return Object.entries(output_fields ?? {}).flatMap(([name, field]) => {
    const fault = outputFault(name, field);
    const message = `The output "${name}" cannot be used: ${fault}.`;
    return fault ? [{ code: "invalid_output_field", message, path: `output_fields.${name}` }] : [];
  });
}

function outputFault(name: string, field: JsonObject): string | null {
  if (!/^[\p{L}\p{N}_-]{1,64}$/u.test(name))
    return 'its name must be up to 64 letters, digits, "-" and "_"';
  const types = typesOf(field).filter((type) => type !== "null");
  const isKnown = types.length > 0 && types.every((type) => OUTPUT_TYPES.includes(String(type)));
  if (!isKnown) return `its type must be one of ${OUTPUT_TYPES.join(", ")}`;
  // Compiling a schema is slow, and a bare type needs none.
  if (isBare(field) && typeof field.type === "string") return null;
  return inputSchemaFault({ properties: { [name]: field } });
}
