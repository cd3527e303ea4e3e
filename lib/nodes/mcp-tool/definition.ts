import { z } from "zod";
import { serverKeys, urlProblems } from "@/lib/ai/mcp/config";
import { nodeConfig, type ConfigProblem, type NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";

const config = nodeConfig({
  ...serverKeys,
  tool: z.string().default(""),
  /** Text must be one reference, to an object. */
  arguments: z.union([jsonObject, z.string()]).default({}),
});

export type McpToolConfig = z.infer<typeof config>;

const NO_TOOL: ConfigProblem = {
  code: "tool_missing",
  message: "Choose the tool to call.",
  path: "tool",
};

export const mcpToolDefinition: NodeDefinition<McpToolConfig> = {
  label: "MCP Tool",
  summary: "Calls one tool of an MCP server.",
  config,
  pure: false,
  templates: ["url", "arguments"],
  links: [{ path: "credential", kind: "credential" }],
  outputs: () => ["text", "structuredContent", "content", "files"],
  check: ({ url, tool }) => [...urlProblems(url, "url"), ...(tool.trim() ? [] : [NO_TOOL])],
};
