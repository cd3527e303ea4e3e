import { chainFault } from "@/lib/core/chain";
import { MINUTE_MS } from "@/lib/core/deadline";
import { StepError } from "@/lib/core/errors";
import type { DetachedChildRequest } from "@/lib/core/node-context";
import { settings } from "@/lib/platform/settings/settings";
import type { Run } from "../records/run";
import type { StepRecord } from "../records/step-record";

/** The run that a step asks for, with a whole ceiling. Throws if the chain cannot take it. */
export function childRun(parent: Run, step: StepRecord, child: DetachedChildRequest): Run {
  const { workflow_id, snapshot_id } = child.pin;
  const fault = chainFault(child.pin, parent);
  if (fault) throw new StepError(fault.code, `A child was not started: ${fault.message}`);
  const startedAt = Date.now();
  return {
    ...parent,
    id: step.childId(child.key),
    workflowId: workflow_id,
    snapshotId: snapshot_id,
    trigger: child.trigger,
    ancestors: [...parent.ancestors, parent.workflowId],
    // The last two are stored as its parent and the step that started it.
    lineage: [...parent.lineage, ...step.above, parent.id, step.id],
    rehearsal: rehearsalBelow(parent, step, child.key),
    links: child.links,
    input: child.input,
    attachments: [],
    conversationId: null,
    stubs: undefined,
    triggerDetails: undefined,
    startedAt,
    waitedMs: 0,
    epoch: 0,
    deadline: startedAt + settings().workflowTimeoutMinutes * MINUTE_MS,
  };
}

function rehearsalBelow({ rehearsal }: Run, step: StepRecord, key: string): Run["rehearsal"] {
  if (rehearsal?.kind !== "replay") return rehearsal;
  return {
    ...rehearsal,
    counterparts: rehearsal.counterparts?.map((id) => step.childIdIn(id, key)),
  };
}
