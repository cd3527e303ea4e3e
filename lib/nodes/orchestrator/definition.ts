import { z } from "zod";
import { agentKeys } from "@/lib/agent/config";
import { agentContract } from "@/lib/agent/definition";
import { nodeConfig, type NodeDefinition } from "@/lib/contract/node-definition";
import { memoryKeys, memoryProblems } from "@/lib/memory/config";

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
