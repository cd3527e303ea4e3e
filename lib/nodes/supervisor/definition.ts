import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { NodeDefinition, Team } from "@/lib/core/node-definition";
import { kind } from "./kind";

const DEFAULT_MAX_DECISIONS = 10;
/** One to run a worker, and one to finish. */
export const FEWEST_DECISIONS = 2;

const config = nodeConfig({
  agent_id: z.string().nullish().describe("The id of a shared agent in the document's `agents`."),
  instructions: z.string().default("").describe("It is put before the built-in manager's prompt."),
  llm_config_id: z
    .string()
    .nullable()
    .default(null)
    .describe("A model connection that does structured output."),
  managed_nodes: z.array(z.string()).default([]).describe("The ids of its workers."),
  max_iterations: z
    .int()
    .min(FEWEST_DECISIONS)
    .max(1000)
    .default(DEFAULT_MAX_DECISIONS)
    .describe("The decisions that it may make, `__done__` included."),
  result_from: z
    .string()
    .nullish()
    .describe(
      "The worker that must succeed, and whose result is the answer. Without it, the last one that succeeded.",
    ),
  stop_when_stuck: z
    .boolean()
    .default(false)
    .describe("Fails the third time that a worker gives the same result for the same task."),
});

export type SupervisorSettings = z.infer<typeof config>;
export type SupervisorConfig = SupervisorSettings & { team: Team };

export const supervisorDefinition: NodeDefinition<SupervisorSettings> = {
  ...kind,
  config,
  structuredOutputFrom: ({ agent_id, llm_config_id }) => ({
    connection: llm_config_id,
    path: agent_id ? "agent_id" : "llm_config_id",
  }),
  check: ({ managed_nodes, result_from }) => {
    if (managed_nodes.length === 0) {
      const message = "The Supervisor has no team. Give it at least one node to manage.";
      return [{ code: "no_managed_nodes", message, path: "managed_nodes" }];
    }
    if (typeof result_from !== "string" || managed_nodes.includes(result_from)) return [];
    const message = `The result is to come from "${result_from}", which is not in the team. Pick one of its nodes.`;
    return [{ code: "unknown_result_from", message, path: "result_from" }];
  },
};
