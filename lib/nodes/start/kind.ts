import { isJsonObject, type JsonObject } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { DEFAULT_INPUT_SCHEMA, propertiesOf } from "@/lib/core/workflow/input-schema";
import { keyList } from "../card-text";

export const kind: NodeKind = {
  label: "Start",
  summary: "Says what the workflow takes as input.",
  look: { icon: "play", tint: "success" },
  palette: { group: "Flow", place: 1 },
  idBase: "start",
  summarize: (config) => keyList(propertiesOf(inputSchemaOf(config))) || "No input",
  role: "start",
  pure: true,
  output: (config) => ({
    ...inputSchemaOf(config),
    properties: propertiesOf(inputSchemaOf(config)),
  }),
};

/** With the fields that are bound to the caller's identity. */
export function inputSchemaOf({ input_schema }: { input_schema?: unknown }): JsonObject {
  return isJsonObject(input_schema) ? input_schema : DEFAULT_INPUT_SCHEMA;
}
