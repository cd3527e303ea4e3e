import type { StepNode, Trace, TraceNode } from "./trace";

export function isFailure(status: string): boolean {
  return status === "failed" || status === "timed_out";
}

/** Where a run opens: on the cause of its failure, on what it waits for, on its agent, or on itself. */
export function openingNode(trace: Trace): TraceNode {
  if (isFailure(trace.root.status)) return causeOf(trace);
  const ran = stepsOf(trace).filter(({ status }) => status !== "skipped");
  const ofType = (type: string): StepNode | undefined => ran.find(({ step }) => step.type === type);
  const waiting = ran.find(({ status }) => status === "waiting");
  return waiting ?? ofType("orchestrator") ?? ofType("agent") ?? trace.root;
}

/**
 * The step that the run's error names, or that its deadline cut off; else the run. Another failed
 * step is no cause: its error branch may have dealt with it.
 */
export function causeOf(trace: Trace): TraceNode {
  const blamed = trace.root.run.error?.node_id;
  const isCause = ({ step }: StepNode): boolean =>
    blamed ? step.node_id === blamed : step.status === "timed_out";
  return stepsOf(trace).find(isCause) ?? trace.root;
}

function stepsOf({ root }: Trace): StepNode[] {
  return root.children.filter((node) => node.kind === "step");
}
