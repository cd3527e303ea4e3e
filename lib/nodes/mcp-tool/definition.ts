import { z } from "zod";
import { serverKeys, urlProblems } from "@/lib/ai/mcp/config";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject } from "@/lib/core/parse";
import { kind } from "./kind";

const config = nodeConfig({
  ...serverKeys,
  tool: z.string().default("").describe("The tool's name."),
  arguments: z
    .union([jsonObject, z.string()])
    .default({})
    .describe("An object that may hold references, or one reference to an object."),
});

export type McpToolConfig = z.infer<typeof config>;

const NO_TOOL: ConfigProblem = {
  code: "tool_missing",
  message: "Choose the tool to call.",
  path: "tool",
};

export const mcpToolDefinition: NodeDefinition<McpToolConfig> = {
  ...kind,
  config,
  check: ({ url, tool }) => [...urlProblems(url, "url"), ...(tool.trim() ? [] : [NO_TOOL])],
};
