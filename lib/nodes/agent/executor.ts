import { withMcpTools } from "@/lib/agent/mcp-tools";
import { runAgent, type AgentKind } from "@/lib/agent/run-agent";
import { selectByHand } from "@/lib/capabilities/selection";
import type { NodeExecutor } from "@/lib/contract/node-context";
import { serverOf, sessionWith } from "@/lib/mcp/server";
import type { AgentConfig } from "./definition";

/** An Agent has no call budget to set. This one only stops a model that has run away. */
const MAX_CALLS = 1000;

export const agentExecutor: NodeExecutor<AgentConfig> = {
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
