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
  timeout_minutes: z.number().positive().default(60).describe("The time for the whole loop."),
  max_capability_calls: z
    .int()
    .min(0)
    .max(100)
    .default(10)
    .describe("The child runs that it may start in all."),
  max_capabilities_offered: z
    .int()
    .min(1)
    .max(CAPABILITY_CAP)
    .default(CAPABILITY_CAP)
    .describe("Past this, the model gets the best for the request."),
  capability_timeout_minutes: z
    .number()
    .positive()
    .default(15)
    .describe("The time for one child run."),
  capability_tags: tagsSchema
    .nullish()
    .describe("If set, it calls only workflows that have one of these tags."),
  allow_waiting_capabilities: z
    .boolean()
    .default(false)
    .describe("Whether it may call workflows that wait for a person."),
  disabled_capability_ids: z
    .array(z.string())
    .default([])
    .describe("Workflows that it must not call."),
  disabled_collection_ids: z
    .array(z.string())
    .default([])
    .describe("Collections that it must not search."),
  approval_capability_ids: z
    .array(z.string())
    .default([])
    .describe("Workflows whose calls a person approves first."),
});

export type OrchestratorConfig = z.infer<typeof config>;

export const orchestratorDefinition: NodeDefinition<OrchestratorConfig> = {
  ...kind,
  config,
  ...agentContract,
  check: (config) => [...agentContract.check(config), ...memoryProblems(config)],
};
