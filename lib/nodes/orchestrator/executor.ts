import { runAgent, type AgentKind } from "@/lib/agent/run-agent";
import { selectByDiscovery } from "@/lib/capabilities/selection";
import { MINUTE_MS } from "@/lib/contract/deadline";
import type { NodeExecutor } from "@/lib/contract/node-context";
import type { OrchestratorConfig } from "./definition";

export const orchestratorExecutor: NodeExecutor<OrchestratorConfig> = {
  run: (config, context) => {
    const { max_capability_calls: maxCalls, capability_timeout_minutes } = config;
    const kind: AgentKind = {
      selectTools: () =>
        selectByDiscovery(context.run, { disabled: config.disabled_capability_ids, maxCalls }),
      limits: { maxCalls, childTimeoutMs: capability_timeout_minutes * MINUTE_MS },
      timeoutMinutes: config.timeout_minutes,
      delegates: maxCalls > 0,
      recorded: { max_capability_calls: maxCalls, capability_timeout_minutes },
    };
    return runAgent(config, kind, context);
  },
};
