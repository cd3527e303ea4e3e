import type { z } from "zod";
import { nodeConfig, type NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";

const config = nodeConfig({ values: jsonObject.default({}) });

export type SetConfig = z.infer<typeof config>;

export const setDefinition: NodeDefinition<SetConfig> = {
  label: "Set",
  summary: "Builds values from text and references.",
  config,
  pure: true,
  templates: ["values"],
  outputs: ({ values }) => Object.keys(values),
};
