import { z } from "zod";
import { agentKeys } from "@/lib/ai/agent/config";
import { agentContract } from "@/lib/ai/agent/definition";
import { CAPABILITY_CAP } from "@/lib/ai/capabilities/discovery";
import { memoryKeys, memoryProblems } from "@/lib/ai/memory/config";
import { tagsSchema } from "@/lib/core/groups";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { kind } from "./kind";

const config = nodeConfig({
  ...agentKeys,
  ...memoryKeys,
  timeout_minutes: z.number().positive().default(60),
  max_capability_calls: z.int().min(0).max(100).default(10),
  max_capabilities_offered: z.int().min(1).max(CAPABILITY_CAP).default(CAPABILITY_CAP),
  capability_timeout_minutes: z.number().positive().default(15),
  capability_tags: tagsSchema.nullish(),
  allow_waiting_capabilities: z.boolean().default(false),
  disabled_capability_ids: z.array(z.string()).default([]),
  disabled_collection_ids: z.array(z.string()).default([]),
  approval_capability_ids: z.array(z.string()).default([]),
});

export type OrchestratorConfig = z.infer<typeof config>;

export const orchestratorDefinition: NodeDefinition<OrchestratorConfig> = {
  ...kind,
  config,
  ...agentContract,
  check: (config) => [...agentContract.check(config), ...memoryProblems(config)],
};
