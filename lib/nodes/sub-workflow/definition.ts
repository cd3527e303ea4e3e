import { z } from "zod";
import { nodeConfig, type NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";

const config = nodeConfig({
  workflow_id: z.string().min(1, "Pick the workflow to run."),
  input: z.union([jsonObject, z.string()], "must be an object, or a reference to one").default({}),
  wait: z.boolean().default(true),
});

export type SubWorkflowConfig = z.infer<typeof config>;

export const subWorkflowDefinition: NodeDefinition<SubWorkflowConfig> = {
  label: "Sub-workflow",
  summary: "Runs another workflow and gives its output.",
  config,
  pure: false,
  templates: ["input"],
  links: [{ path: "workflow_id", kind: "workflow", runs: true }],
  detaches: ({ wait }) => !wait,
  outputs: ({ wait }) => (wait ? null : ["execution_id"]),
};
