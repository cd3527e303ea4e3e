import { ModelCalls } from "@/lib/ai/agent/model-calls";
import { chooseModel } from "@/lib/ai/models/open-model";
import { StepError } from "@/lib/core/errors";
import { isJsonObject, type Json } from "@/lib/core/json";
import type { ModelChoice } from "@/lib/core/model";
import type { NodeContext, NodeExecutor } from "@/lib/core/node-context";
import type { SupervisorConfig } from "./definition";
import { TeamMemory } from "./memory";
import { systemPrompt } from "./prompt";
import type { SupervisorStepInput } from "./records";
import { Router } from "./router";
import { Supervision } from "./supervision";

export const executor: NodeExecutor<SupervisorConfig> = {
  async run(config, context) {
    const { workers, readKeys } = config.team;
    const input: SupervisorStepInput = {
      goal: goalOf(context),
      workers: workers.map(({ id, description, key }) => ({ id, description, key })),
      max_iterations: config.max_iterations,
      result_from: config.result_from ?? null,
    };
    context.record.input(input);
    const shared = context.assignment?.shared;
    const outlook = {
      system: systemPrompt(context.scope.text(config.instructions), workers, input.result_from),
      goal: input.goal,
      memory: shared instanceof TeamMemory ? shared : new TeamMemory(),
      readKeys,
    };
    const calls = new ModelCalls(context, await modelFor(config, context), context.signal);
    const router = new Router(calls, outlook);
    return { output: await new Supervision(config, context, outlook, router).run() };
  },
};

/** A managed Supervisor that was given no task takes up its manager's goal. */
function goalOf({ assignment, previous }: NodeContext): Json {
  return assignment && isJsonObject(previous) ? previous.task || (previous.goal ?? null) : previous;
}

/** The connection may have changed since the document was saved. */
async function modelFor(
  { llm_config_id }: SupervisorConfig,
  context: NodeContext,
): Promise<ModelChoice> {
  const model = await context.observe("prepare", () =>
    chooseModel(context.run.projectId, llm_config_id),
  );
  if (model.structured_output) return model;
  const message = `The Supervisor "${context.nodeId}" needs structured output, which the connection "${model.connection_name}" does not do.`;
  throw new StepError("configuration_error", message);
}
