import { runAgent, type AgentKind } from "@/lib/agent/run-agent";
import { selectByHand } from "@/lib/capabilities/selection";
import type { NodeExecutor } from "@/lib/contract/node-context";
import type { AgentConfig } from "./definition";

/** An Agent has no call budget to set. This one only stops a model that has run away. */
const MAX_CALLS = 1000;

export const agentExecutor: NodeExecutor<AgentConfig> = {
  run: (config, context) => {
    const kind: AgentKind = {
      look: async () => ({
        selection: await selectByHand(context.run, config.tool_workflow_ids),
        known: null,
      }),
      limits: { maxCalls: MAX_CALLS, childTimeoutMs: null },
      timeoutMinutes: null,
      delegates: false,
    };
    return runAgent(config, kind, context);
  },
};
