import type { Selection } from "@/lib/capabilities/selection";
import { openToolbox, type CallLimits } from "@/lib/capabilities/toolbox";
import { MINUTE_MS, withDeadline } from "@/lib/contract/deadline";
import { StepError, type Warning } from "@/lib/contract/errors";
import type { ModelChoice } from "@/lib/contract/model";
import type { NodeContext, NodeResult } from "@/lib/contract/node-context";
import { chooseModel } from "@/lib/models/open-model";
import type { AgentSettings } from "./config";
import { Dialogue } from "./dialogue";
import { answer } from "./loop";
import { systemPrompt, userMessage } from "./prompt";
import type { AgentStepInput } from "./records";

/** How one kind of agent differs from the other. */
export interface AgentKind {
  /** Called once for the step, however often it is recovered. */
  selectTools: () => Promise<Selection>;
  limits: CallLimits;
  /** Null leaves it to the run's own deadline. */
  timeoutMinutes: number | null;
  /** Whether the delegation rules are added to the instructions. */
  delegates: boolean;
  /** Further values for the step's record. */
  recorded?: Partial<AgentStepInput>;
}

interface Preparation {
  selection: Selection;
  model: ModelChoice | Warning;
  startedAt: number;
  timeoutMinutes: number | null;
}

export async function runAgent(
  config: AgentSettings,
  kind: AgentKind,
  context: NodeContext,
): Promise<NodeResult> {
  const { record, scope } = context;
  const { selection, model, startedAt, timeoutMinutes } = await prepare(config, kind, context);
  const message = userMessage(context.previous);
  record.input({
    message,
    capabilities_visible: selection.visible.map(({ snapshot_id: _pinned, ...shown }) => shown),
    capabilities_skipped: selection.skipped,
    max_iterations: config.max_iterations,
    ...(timeoutMinutes === null ? {} : { timeout_minutes: timeoutMinutes }),
    ...kind.recorded,
  } satisfies AgentStepInput);
  if ("code" in model) throw new StepError(model.code, model.message);

  const hasTools = selection.visible.length > 0;
  const system = systemPrompt(scope.text(config.instructions), {
    delegates: kind.delegates,
    hasTools,
  });
  const deadline = startedAt + (timeoutMinutes ?? Infinity) * MINUTE_MS;
  const timedOut = (): StepError =>
    new StepError(
      "agent_timeout",
      `The agent did not finish within its ${timeoutMinutes} minutes.`,
    );

  const response = await withDeadline(context.signal, deadline, timedOut, async (signal) => {
    const toolbox = await openToolbox(selection, kind.limits, context, signal);
    const dialogue = new Dialogue(context, model, signal);
    if (system) dialogue.add([{ role: "system", content: system }]);
    dialogue.add([{ role: "user", content: message }]);
    return answer({ dialogue, toolbox, maxIterations: config.max_iterations, record });
  });
  if (response.trim() === "")
    record.warn({ code: "empty_answer", message: "The model's answer was empty." });
  return { output: { response } };
}

/** A missing model is kept as a value, so that the step still records what it could have called. */
function prepare(
  config: AgentSettings,
  kind: AgentKind,
  context: NodeContext,
): Promise<Preparation> {
  return context.observe("prepare", async ({ deadline }) => {
    const startedAt = Date.now();
    const [selection, model] = await Promise.all([
      kind.selectTools(),
      chooseModel(context.run.projectId, config.llm_config_id).catch((error: unknown) => {
        if (error instanceof StepError) return { code: error.code, message: error.message };
        throw error;
      }),
    ]);
    const minutesLeft = (deadline - startedAt) / MINUTE_MS;
    const timeoutMinutes =
      kind.timeoutMinutes && effectiveTimeout(kind.timeoutMinutes, minutesLeft);
    return { selection, model, startedAt, timeoutMinutes };
  });
}

/** Short enough that the agent fails with its own error before its run times out. */
export function effectiveTimeout(wantedMinutes: number, minutesLeft: number): number {
  const allowed = minutesLeft < 10 ? minutesLeft / 2 : minutesLeft - 5;
  return Math.min(wantedMinutes, Math.max(0, Math.floor(allowed * 10_000) / 10_000));
}
