import { MINUTE_MS } from "@/lib/contract/deadline";
import { StepError } from "@/lib/contract/errors";
import type { DetachedChildRequest } from "@/lib/contract/node-context";
import { MAX_DEPTH } from "@/lib/contract/run";
import { settings } from "@/lib/settings/settings";
import type { Run } from "./run";
import type { StepRecord } from "./step-record";

/** The run that a step asks for, with a whole ceiling. Throws if the chain cannot take it. */
export function childRun(parent: Run, step: StepRecord, child: DetachedChildRequest): Run {
  const { workflow_id, workflow_name, snapshot_id } = child.pin;
  const ancestors = [...parent.ancestors, parent.workflowId];
  if (ancestors.includes(workflow_id))
    throw new StepError("cycle", `"${workflow_name}" is already in this chain of runs.`);
  if (ancestors.length >= MAX_DEPTH) {
    const message = `"${workflow_name}" was not started: a chain of runs may be at most ${MAX_DEPTH} deep.`;
    throw new StepError("depth_exceeded", message);
  }
  const startedAt = Date.now();
  return {
    ...parent,
    id: step.childId(child.key),
    workflowId: workflow_id,
    snapshotId: snapshot_id,
    trigger: child.trigger,
    ancestors,
    // The last two are stored as its parent and the step that started it.
    lineage: [...parent.lineage, ...step.above, parent.id, step.id],
    links: child.links,
    input: child.input,
    attachments: [],
    conversationId: null,
    startedAt,
    waitedMs: 0,
    wakes: 0,
    deadline: startedAt + settings().workflowTimeoutMinutes * MINUTE_MS,
  };
}
