import type { z } from "zod";
import { nodeConfig, type NodeDefinition } from "@/lib/core/node-definition";
import { jsonValue } from "@/lib/core/parse";

const config = nodeConfig({ output: jsonValue.optional() });

export type EndConfig = z.infer<typeof config>;

export const endDefinition: NodeDefinition<EndConfig> = {
  label: "End",
  summary: "Finishes the run and gives its output.",
  config,
  role: "end",
  pure: true,
  templates: ["output"],
};
