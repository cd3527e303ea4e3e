import { usesProvider } from "@/lib/ai/agent/memory-mode";
import { runAgent, type AgentKind } from "@/lib/ai/agent/run-agent";
import { nodeRulesOf } from "@/lib/ai/capabilities/node-rules";
import { selectByDiscovery } from "@/lib/ai/capabilities/selection";
import { effectiveMode } from "@/lib/ai/memory/config";
import { planPass, runPass, type PassInput } from "@/lib/ai/memory/pass";
import { providerAdvice, reportToProvider } from "@/lib/ai/memory/provider";
import type { RecallData } from "@/lib/ai/memory/records";
import { memoryAdvice, remember } from "@/lib/ai/memory/remember";
import { MINUTE_MS } from "@/lib/core/deadline";
import type { NodeContext, NodeExecutor } from "@/lib/core/node-context";
import type { OrchestratorConfig } from "./definition";

export const executor: NodeExecutor<OrchestratorConfig, PassInput> = {
  run: (config, context) => runAgent(config, superAgent(config, context), context),
  followUp: runPass,
};

function superAgent(config: OrchestratorConfig, context: NodeContext): AgentKind<RecallData> {
  const { max_capability_calls: maxCalls, capability_timeout_minutes } = config;
  const mode = effectiveMode(config);
  const provider = usesProvider(mode) ? config.context_provider : null;
  return {
    collections: { disabled: config.disabled_collection_ids },
    limits: { maxCalls, childTimeoutMs: capability_timeout_minutes * MINUTE_MS },
    timeoutMinutes: config.timeout_minutes,
    delegates: maxCalls > 0,

    look: async (ask) => {
      const { disabled_capability_ids: disabled, approval_capability_ids: approvals } = config;
      const [selection, known] = await Promise.all([
        selectByDiscovery(
          context.run,
          {
            disabled,
            approvals,
            maxCalls,
            maxOffered: config.max_capabilities_offered,
            ...nodeRulesOf(config),
          },
          ask,
        ),
        remember(mode, context),
      ]);
      return { selection, known };
    },

    note: (memory) => {
      context.record.span({
        key: "memory",
        kind: "memory",
        name: mode,
        status: "succeeded",
        data: memory,
      });
      const episodes = memory.injected.filter(({ kind }) => kind === "episode").length;
      return {
        memory_mode: mode,
        memory_entries_injected: memory.injected.length - episodes,
        episodes_injected: episodes,
        max_capability_calls: maxCalls,
        capability_timeout_minutes,
      };
    },

    advise: async (memory, message) => [
      ...memoryAdvice(memory),
      ...(provider ? await providerAdvice(provider, message, context) : []),
    ],

    conclude: async ({ address }, outcome) => {
      const { message, response, calls } = outcome;
      // A provider's report is memory too.
      if (context.run.rehearsal) return undefined;
      if (provider) {
        const status = response === null ? "failed" : "succeeded";
        const capabilities_called = calls.map(({ tool_name }) => tool_name);
        await reportToProvider(
          provider,
          { message, status, response, capabilities_called },
          context,
        );
      }
      return address && response !== null ? planPass(address, outcome, context) : undefined;
    },
  };
}
