import { z } from "zod";
import { agentKeys } from "@/lib/ai/agent/config";
import { agentContract } from "@/lib/ai/agent/definition";
import { memoryKeys, memoryProblems } from "@/lib/ai/memory/config";
import { nodeConfig, type NodeDefinition } from "@/lib/core/node-definition";

const config = nodeConfig({
  ...agentKeys,
  ...memoryKeys,
  timeout_minutes: z.number().positive().default(60),
  max_capability_calls: z.int().min(0).max(100).default(10),
  capability_timeout_minutes: z.number().positive().default(15),
  disabled_capability_ids: z.array(z.string()).default([]),
  approval_capability_ids: z.array(z.string()).default([]),
});

export type OrchestratorConfig = z.infer<typeof config>;

export const orchestratorDefinition: NodeDefinition<OrchestratorConfig> = {
  label: "Super Agent",
  summary: "Answers by calling any published workflow of the project.",
  config,
  pure: false,
  traits: ["orchestrates"],
  ...agentContract,
  templates: ["instructions", "context_provider.url"],
  check: (config) => [...agentContract.check(config), ...memoryProblems(config)],
  links: [
    { path: "llm_config_id", kind: "connection" },
    { path: "disabled_capability_ids", kind: "workflow", weak: true },
    { path: "approval_capability_ids", kind: "workflow", weak: true },
    { path: "context_provider.credential", kind: "credential" },
  ],
};
