import { z } from "zod";
import type { JsonObject } from "@/lib/core/json";
import { nodeConfig, type ConfigProblem, type NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";
import { identityKeys } from "@/lib/core/workflow/bindings";
import { hasFileFields } from "@/lib/core/workflow/file-fields";
import {
  childSchema,
  DEFAULT_INPUT_SCHEMA,
  propertiesOf,
  withoutFields,
} from "@/lib/core/workflow/input-schema";
import { inputSchemaFault } from "@/lib/core/workflow/validate-input";

const config = nodeConfig({
  input_schema: jsonObject.nullish(),
  bindings: z.record(z.string(), z.string()).nullish(),
});

export type StartConfig = z.infer<typeof config>;

export const startDefinition: NodeDefinition<StartConfig> = {
  label: "Start",
  summary: "Says what the workflow takes as input.",
  config,
  role: "start",
  pure: true,
  inputSchema: (config) => withoutFields(schemaOf(config), Object.keys(config.bindings ?? {})),
  inputBindings: (config) => {
    const sources = config.bindings ?? {};
    return Object.keys(sources).length > 0 ? { sources, schema: schemaOf(config) } : null;
  },
  outputs: (config) => Object.keys(propertiesOf(schemaOf(config))),
  check: (config) => {
    const fault = config.input_schema && inputSchemaFault(config.input_schema);
    if (!fault) return bindingProblems(config);
    const message = `The input schema cannot be used: ${fault}.`;
    return [{ code: "invalid_schema", message, path: "input_schema" }];
  },
};

function schemaOf({ input_schema }: StartConfig): JsonObject {
  return input_schema ?? DEFAULT_INPUT_SCHEMA;
}

function bindingProblems(config: StartConfig): ConfigProblem[] {
  return Object.entries(config.bindings ?? {}).flatMap(([field, source]) => {
    const message = bindingFault(schemaOf(config), field, source);
    return message ? [{ code: "invalid_binding", message, path: `bindings.${field}` }] : [];
  });
}

function bindingFault(schema: JsonObject, name: string, source: string): string | null {
  const field = childSchema(schema, name);
  // A misspelt name would leave the field that was meant open to every caller.
  if (!field) return `"${name}" is not an input field. Add it, or remove its binding.`;
  if (hasFileFields({ ...schema, properties: { [name]: field } }))
    return `"${name}" holds a file, which cannot come from the caller's identity.`;
  if (identityKeys(source)) return null;
  return `"${name}" must come from user.id, user.name, user.email or an attribute, such as user.attributes.employee_id.`;
}
