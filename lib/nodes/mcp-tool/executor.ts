import { callTool } from "@/lib/ai/mcp/call-tool";
import { nameList, serverFailure } from "@/lib/ai/mcp/failures";
import { listTools } from "@/lib/ai/mcp/list-tools";
import { serverOf, withSession } from "@/lib/ai/mcp/server";
import { checkArguments } from "@/lib/ai/mcp/tool-schema";
import { StepError } from "@/lib/core/errors";
import { isJsonObject } from "@/lib/core/json";
import type { NodeExecutor } from "@/lib/core/node-context";
import { mcpFingerprint } from "@/lib/features/replay/fingerprint";
import { rehearseNode } from "@/lib/features/replay/rehearse";
import type { McpToolConfig } from "./definition";

export const mcpToolExecutor: NodeExecutor<McpToolConfig> = {
  run: async (config, context) => {
    const { run, scope, record, checkpoint, signal } = context;
    const server = serverOf(config, run, scope);
    const tool = config.tool.trim();
    const given = scope.value(config.arguments);
    const call = { url: server.url.href, tool, arguments: given };
    record.input(call);
    if (!isJsonObject(given))
      throw new StepError("invalid_arguments", "The arguments must be an object.");

    const rehearsed =
      run.rehearsal &&
      (await rehearseNode(context, {
        fingerprint: mcpFingerprint(call, config),
        deed: `call the MCP tool "${tool}"`,
        isRead: false,
      }));
    if (rehearsed) return rehearsed;
    const output = await checkpoint("mcp", ({ idempotencyKey }) =>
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
    return { output };
  },
};
