import type { z } from "zod";
import { nodeConfig, type NodeDefinition } from "@/lib/contract/node-definition";
import { jsonObject } from "@/lib/contract/parse";
import { DEFAULT_INPUT_SCHEMA, propertiesOf } from "@/lib/workflow/input-schema";
import { inputSchemaFault } from "@/lib/workflow/validate-input";

const config = nodeConfig({ input_schema: jsonObject.nullish() });

export type StartConfig = z.infer<typeof config>;

export const startDefinition: NodeDefinition<StartConfig> = {
  label: "Start",
  summary: "Says what the workflow takes as input.",
  config,
  role: "start",
  pure: true,
  inputSchema: ({ input_schema }) => input_schema ?? DEFAULT_INPUT_SCHEMA,
  outputs: ({ input_schema }) => Object.keys(propertiesOf(input_schema ?? DEFAULT_INPUT_SCHEMA)),
  check: ({ input_schema }) => {
    const fault = input_schema && inputSchemaFault(input_schema);
    if (!fault) return [];
    const message = `The input schema cannot be used: ${fault}.`;
    return [{ code: "invalid_schema", message, path: "input_schema" }];
  },
};
