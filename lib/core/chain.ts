import type { Warning } from "./errors";
import type { RunFacts } from "./node-context";
import { MAX_DEPTH, type Pin } from "./run";

/** Why the run may not have this workflow as a child, if it may not. The message is a clause. */
export function chainFault(pin: Pin, run: RunFacts): Warning | null {
  const chain = [...run.ancestors, run.workflowId];
  if (chain.length >= MAX_DEPTH)
    return { code: "depth_exceeded", message: `a chain of runs may be at most ${MAX_DEPTH} deep.` };
  if (!chain.includes(pin.workflow_id)) return null;
  return { code: "cycle", message: `"${pin.workflow_name}" is already in this chain of runs.` };
}
