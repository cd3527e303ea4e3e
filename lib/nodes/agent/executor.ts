import { withMcpTools } from "@/lib/ai/agent/mcp-tools";
import { runAgent, type AgentKind } from "@/lib/ai/agent/run-agent";
import { selectByHand } from "@/lib/ai/capabilities/selection";
import { serverOf, sessionWith } from "@/lib/ai/mcp/server";
import type { NodeExecutor } from "@/lib/core/node-context";
import type { AgentConfig } from "./definition";

/** An Agent has no call budget to set. This one only stops a model that has run away. */
const MAX_CALLS = 1000;

export const executor: NodeExecutor<AgentConfig> = {
  run: async (config, context) => {
    const sources = await Promise.all(
      config.mcp_servers.map(async (server) => ({
        session: await sessionWith(serverOf(server, context.run, context.scope)),
        picked: server.tools ?? [],
      })),
    );
    const kind: AgentKind = {
      look: async () => ({
        selection: await selectByHand(context.run, config.tool_workflow_ids),
        known: null,
      }),
      collections: { named: config.collections },
      limits: { maxCalls: MAX_CALLS, childTimeoutMs: null },
      timeoutMinutes: null,
      delegates: false,
      equip: sources.length > 0 ? (it) => withMcpTools(it, sources, context) : undefined,
    };
    try {
      return await runAgent(config, kind, context);
    } finally {
      await Promise.all(sources.map(({ session }) => session.close()));
    }
  },
};
