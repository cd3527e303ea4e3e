import { agentKind } from "@/lib/ai/agent/kind";
import type { NodeKind } from "@/lib/core/node-definition";
import { firstLine } from "../card-text";

export const kind: NodeKind = {
  label: "Agent",
  summary: "Asks a model, which may call the workflows and MCP tools that you pick.",
  look: { icon: "bot", tint: "plum" },
  palette: { group: "Agents", place: 2 },
  idBase: "agent",
  summarize: ({ instructions }) => firstLine(instructions) || "No instructions yet",
  ...agentKind,
  sharesAgent: true,
  templates: ["instructions", "mcp_servers.*.url"],
  links: [
    { path: "llm_config_id", kind: "connection" },
    { path: "tool_workflow_ids", kind: "workflow" },
    { path: "collections", kind: "collection" },
    { path: "mcp_servers.*.credential", kind: "credential" },
  ],
};
