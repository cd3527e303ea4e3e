import { callTool } from "@/lib/ai/mcp/call-tool";
import { nameList, serverFailure } from "@/lib/ai/mcp/failures";
import { listTools } from "@/lib/ai/mcp/list-tools";
import { serverOf, withSession } from "@/lib/ai/mcp/server";
import { checkArguments } from "@/lib/ai/mcp/tool-schema";
import { StepError } from "@/lib/core/errors";
import { isJsonObject } from "@/lib/core/json";
import type { NodeExecutor } from "@/lib/core/node-context";
import type { McpToolConfig } from "./definition";

export const executor: NodeExecutor<McpToolConfig> = {
  run: (config, context) => {
    const { run, scope, record, signal } = context;
    const server = serverOf(config, run, scope);
    const tool = config.tool.trim();
    const given = scope.value(config.arguments);
    const input = { url: server.url.href, tool, arguments: given };
    record.input(input);
    if (!isJsonObject(given))
      throw new StepError("invalid_arguments", "The arguments must be an object.");

    const call = {
      name: "mcp",
      fingerprint: ["mcp", input, config.credential],
      writes: true,
      action: `call the MCP tool "${tool}"`,
    };
    return context.call(call, ({ idempotencyKey }) =>
      withSession(server, async (session) => {
        const tools = await listTools(session, signal);
        const found = tools.find(({ name }) => name === tool);
        if (!found) {
          const known = nameList(tools.map(({ name }) => name));
          throw serverFailure(server, "unknown_tool", `has no tool "${tool}". It has: ${known}.`);
        }
        const checked = checkArguments(found.input_schema, given, tool);
        if ("code" in checked) throw new StepError(checked.code, checked.message);
        return callTool(session, { run, tool, ...checked, idempotencyKey, signal });
      }),
    );
  },
};
