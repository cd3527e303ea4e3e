import { ModelCalls } from "@/lib/ai/agent/model-calls";
import { todayNote } from "@/lib/ai/agent/today";
import { chooseModel } from "@/lib/ai/models/open-model";
import { StepError } from "@/lib/core/errors";
import { isJsonObject, type Json } from "@/lib/core/json";
import type { ModelChoice } from "@/lib/core/model";
import type { NodeContext, NodeExecutor } from "@/lib/core/node-context";
import { connectionOf } from "@/lib/core/rehearsal";
import type { SupervisorConfig } from "./definition";
import { TeamMemory } from "./memory";
import { paragraphs, systemPrompt } from "./prompt";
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
    const system = systemPrompt(
      context.scope.text(config.instructions),
      workers,
      input.result_from,
    );
    const { today = "", ...model } = await prepare(config, context);
    const outlook = {
      system: paragraphs([system, today]),
      goal: input.goal,
      memory: shared instanceof TeamMemory ? shared : new TeamMemory(),
      readKeys,
    };
    const calls = new ModelCalls(context, model, context.signal);
    const router = new Router(calls, outlook);
    return { output: await new Supervision(config, context, outlook, router).run() };
  },
};

/** A managed Supervisor that was given no task takes up its manager's goal. */
function goalOf({ assignment, previous }: NodeContext): Json {
  return assignment && isJsonObject(previous) ? previous.task || (previous.goal ?? null) : previous;
}

/** The connection may have changed since the document was saved. A checkpoint of the first release has no date. */
async function prepare(
  { llm_config_id }: SupervisorConfig,
  context: NodeContext,
): Promise<ModelChoice & { today?: string }> {
  const model = await context.observe("prepare", async () => ({
    ...(await chooseModel(context.run.projectId, connectionOf(context.run, llm_config_id))),
    today: todayNote(context.run.timezone),
  }));
  if (model.structured_output) return model;
  const message = `The Supervisor "${context.nodeId}" needs structured output, which the connection "${model.connection_name}" does not do.`;
  throw new StepError("configuration_error", message);
}
