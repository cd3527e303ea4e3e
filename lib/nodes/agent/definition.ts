import { z } from "zod";
import { agentKeys } from "@/lib/ai/agent/config";
import { agentContract } from "@/lib/ai/agent/definition";
import { mcpServers, serverProblems } from "@/lib/ai/mcp/config";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";

/** Model servers take 128 tools in a request, and the product adds some of its own. */
const MAX_TOOLS = 100;

const config = nodeConfig({
  ...agentKeys,
  agent_id: z.string().nullish().describe("The id of a shared agent in the document's `agents`."),
  tool_workflow_ids: z
    .array(z.string())
    .max(MAX_TOOLS)
    .default([])
    .describe("The workflows that it may call."),
  collections: z.array(z.string()).default([]).describe("The collections that it may search."),
  mcp_servers: mcpServers.describe("The MCP servers whose tools it may call."),
});

export type AgentConfig = z.infer<typeof config>;

export const agentDefinition: NodeDefinition<AgentConfig> = {
  ...kind,
  config,
  ...agentContract,
  check: (agent) => [...agentContract.check(agent), ...serverProblems(agent.mcp_servers)],
};
