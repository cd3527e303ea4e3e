import { z } from "zod";
import type { JsonObject } from "@/lib/core/json";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";
import { readSource } from "@/lib/core/workflow/bindings";
import { hasFileFields } from "@/lib/core/workflow/file-fields";
import { childSchema, withoutFields } from "@/lib/core/workflow/input-schema";
import { inputSchemaFault } from "@/lib/core/workflow/validate-input";
import { inputSchemaOf, kind } from "./kind";

const config = nodeConfig({
  input_schema: jsonObject
    .nullish()
    .describe("A JSON Schema. Without it, the input is one required text, `message`."),
  bindings: z
    .record(z.string(), z.string())
    .nullish()
    .describe("Fields that are filled from the run's user, and never by the caller."),
});

export type StartConfig = z.infer<typeof config>;

export const startDefinition: NodeDefinition<StartConfig> = {
  ...kind,
  config,
  inputSchema: (config) => withoutFields(inputSchemaOf(config), Object.keys(config.bindings ?? {})),
  inputBindings: (config) => {
    const sources = config.bindings ?? {};
    return Object.keys(sources).length > 0 ? { sources, schema: inputSchemaOf(config) } : null;
  },
  check: (config) => {
    const fault = config.input_schema && inputSchemaFault(config.input_schema);
    if (!fault) return bindingProblems(config);
    const message = `The input schema cannot be used: ${fault}.`;
    return [{ code: "invalid_schema", message, path: "input_schema" }];
  },
};

function bindingProblems(config: StartConfig): ConfigProblem[] {
  return Object.entries(config.bindings ?? {}).flatMap(([field, source]) => {
    const message = bindingFault(inputSchemaOf(config), field, source);
    return message ? [{ code: "invalid_binding", message, path: `bindings.${field}` }] : [];
  });
}

function bindingFault(schema: JsonObject, name: string, source: string): string | null {
  const field = childSchema(schema, name);
  // A misspelt name would leave the field that was meant open to every caller.
  if (!field) return `"${name}" is not an input field. Add it, or remove its binding.`;
  if (hasFileFields({ ...schema, properties: { [name]: field } }))
    return `"${name}" holds a file, which cannot come from the caller's identity.`;
  if (readSource(source)) return null;
  return `"${name}" must come from user.id, user.name, user.email, user.groups or an attribute, such as user.attributes.employee_id.`;
}
