// How a node names an MCP server. Browser-safe.
import { z } from "zod";
import type { ConfigProblem } from "@/lib/core/node-definition";
import { closedObject } from "@/lib/core/parse";

const MOST_SERVERS = 20;

export const serverKeys = {
  url: z.string().default("").describe("The MCP server's address."),
  credential: z.string().nullable().default(null).describe("The name or id of a credential."),
  timeout_seconds: z
    .number()
    .positive()
    .max(3600)
    .default(60)
    .describe("The time for listing tools, and again for each call."),
};

export type ServerConfig = z.infer<z.ZodObject<typeof serverKeys>>;

/** An Agent's `mcp_servers`. With no `tools`, it gets all that a server has. */
export const mcpServers = z
  .array(closedObject({ ...serverKeys, tools: z.array(z.string()).nullish() }))
  .max(MOST_SERVERS)
  .default([]);

export type AgentServer = z.infer<typeof mcpServers>[number];

export function urlProblems(url: string, path: string): ConfigProblem[] {
  if (/^(https?:\/\/.|\{\{)/i.test(url.trim())) return [];
  const message =
    "An MCP server's address must start with http:// or https://. Servers that run as a command are not supported.";
  return [{ code: "invalid_url", message, path }];
}

export function serverProblems(servers: AgentServer[]): ConfigProblem[] {
  return servers.flatMap(({ url }, index) => urlProblems(url, `mcp_servers.${index}.url`));
}
