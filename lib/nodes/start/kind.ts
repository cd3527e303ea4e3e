import { isJsonObject, renameKey, type JsonObject } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import {
  DEFAULT_INPUT_SCHEMA,
  propertiesOf,
  renameProperty,
} from "@/lib/core/workflow/input-schema";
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
  output: inputSchemaOf,
  renameOutput: (config, path, to) => {
    const renamed = { ...config, input_schema: renameProperty(inputSchemaOf(config), path, to) };
    if (path.length > 1 || !isJsonObject(config.bindings)) return renamed;
    return { ...renamed, bindings: renameKey(config.bindings, String(path[0]), to) };
  },
};

/** With the fields that are bound to the caller's identity. */
export function inputSchemaOf({ input_schema }: { input_schema?: unknown }): JsonObject {
  return isJsonObject(input_schema) ? input_schema : DEFAULT_INPUT_SCHEMA;
}
