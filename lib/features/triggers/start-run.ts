import type { ExecutionView } from "@/lib/core/execution-views";
import { cutText, storableText, type JsonObject } from "@/lib/core/json";
import type { TriggerType } from "@/lib/core/trigger-types";
import type { InputRules } from "@/lib/core/workflow/bindings";
import { findRunnable } from "@/lib/features/executions/runnable";
import { startTurn } from "@/lib/features/executions/start";
import { instanceActor } from "@/lib/platform/access/actor";
import type { Trigger } from "@/lib/platform/db/generated/client";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { refuseIfHeld } from "@/lib/projects/hold";

const LONGEST_REASON = 500;

export const TRIGGER_ACTOR = instanceActor("Trigger");

interface Firing {
  type: TriggerType;
  /** A firing with the name of an earlier one starts nothing, and gives that one's run. */
  name: string | null;
  headers: Record<string, string>;
  query?: Record<string, string>;
  /** Files to attach to the run. It is read after `input`, which may add to it. */
  attachmentIds?: string[];
  /** Not called for a repeat. */
  input: (rules: InputRules) => Promise<JsonObject>;
}

/** Runs the published version, for no user. */
export function startTriggeredRun(
  { workflowId, id }: Pick<Trigger, "workflowId" | "id">,
  { type, name, headers, query, input, attachmentIds }: Firing,
): Promise<ExecutionView> {
  // No header can hold a line break, so no caller's Idempotency-Key can take a firing's place.
  const idempotencyKey = name === null ? undefined : [type, id, name].join("\n");
  const options = { trigger: type, triggerDetails: { id, headers, query }, idempotencyKey };
  return startTurn(TRIGGER_ACTOR, workflowId, {}, options, async () => {
    await refuseIfHeld();
    const workflow = await findWorkflow(TRIGGER_ACTOR, workflowId, "member");
    const runnable = await findRunnable(TRIGGER_ACTOR, workflow, false, type);
    const rules = runnable.analysis.graph ?? { inputSchema: {}, bindings: null };
    return { ...runnable, input: await input(rules), attachmentIds };
  });
}

export function skipColumns(at: Date, reason: string): Pick<Trigger, "skippedAt" | "skipReason"> {
  return { skippedAt: at, skipReason: storableText(cutText(reason, LONGEST_REASON)) };
}
