import { z } from "zod";
import { agentKeys } from "@/lib/agent/config";
import { nodeConfig, type NodeDefinition } from "@/lib/contract/node-definition";

/** Model servers refuse more tools than this in one request. */
const MAX_TOOLS = 128;

const config = nodeConfig({
  ...agentKeys,
  tool_workflow_ids: z.array(z.string()).max(MAX_TOOLS).default([]),
});

export type AgentConfig = z.infer<typeof config>;

export const agentDefinition: NodeDefinition<AgentConfig> = {
  label: "Agent",
  summary: "Asks a model, which may call the workflows that you pick.",
  config,
  pure: false,
  templates: ["instructions"],
  links: [
    { path: "llm_config_id", kind: "connection" },
    { path: "tool_workflow_ids", kind: "workflow" },
  ],
};
