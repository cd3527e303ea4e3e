import { z } from "zod";
import { agentKeys } from "@/lib/ai/agent/config";
import { agentContract } from "@/lib/ai/agent/definition";
import { mcpServers, serverProblems } from "@/lib/ai/mcp/config";
import { nodeConfig, type NodeDefinition } from "@/lib/core/node-definition";

/** Model servers take 128 tools in a request, and the product adds some of its own. */
const MAX_TOOLS = 100;

const config = nodeConfig({
  ...agentKeys,
  agent_id: z.string().nullish(),
  tool_workflow_ids: z.array(z.string()).max(MAX_TOOLS).default([]),
  mcp_servers: mcpServers,
});

export type AgentConfig = z.infer<typeof config>;

export const agentDefinition: NodeDefinition<AgentConfig> = {
  label: "Agent",
  summary: "Asks a model, which may call the workflows and MCP tools that you pick.",
  config,
  pure: false,
  ...agentContract,
  templates: [...agentContract.templates, "mcp_servers.*.url"],
  check: (agent) => [...agentContract.check(agent), ...serverProblems(agent.mcp_servers)],
  sharesAgent: true,
  links: [
    { path: "llm_config_id", kind: "connection" },
    { path: "tool_workflow_ids", kind: "workflow" },
    { path: "mcp_servers.*.credential", kind: "credential" },
  ],
};
