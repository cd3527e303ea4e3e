import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";
import { kind } from "./kind";

const config = nodeConfig({
  workflow_id: z
    .string()
    .min(1, "Pick the workflow to run.")
    .describe("The id or slug of the workflow to run."),
  input: z
    .union([jsonObject, z.string()], "must be an object, or a reference to one")
    .default({})
    .describe("An object that may hold references, or one reference to an object."),
  wait: z
    .boolean()
    .default(true)
    .describe("With `false`, the output is `execution_id` at once, and the child goes on alone."),
});

export type SubWorkflowConfig = z.infer<typeof config>;

export const subWorkflowDefinition: NodeDefinition<SubWorkflowConfig> = {
  ...kind,
  config,
  detaches: ({ wait }) => !wait,
};
