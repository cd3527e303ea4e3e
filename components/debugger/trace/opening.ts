import type { StepNode, Trace, TraceNode } from "./trace";

export function isFailure(status: string): boolean {
  return status === "failed" || status === "timed_out";
}

/** A step that failed, and whose error branch let the run go on. */
export function isHandled(node: TraceNode): boolean {
  return node.kind === "step" && isFailure(node.status) && node.step.branch === "error";
}

/** Where a run opens: on the cause of its failure, on what it waits for, on its agent, or on itself. */
export function openingNode(trace: Trace): TraceNode {
  if (isFailure(trace.root.status)) return causeOf(trace);
  const ran = stepsOf(trace).filter(({ status }) => status !== "skipped");
  const ofType = (type: string): StepNode | undefined => ran.find(({ step }) => step.type === type);
  const waiting = waitingAmong(ran);
  return waiting ?? ofType("supervisor") ?? ofType("orchestrator") ?? ofType("agent") ?? trace.root;
}

/**
 * The step that the run's error names, or that its deadline cut off; else the run. Another failed
 * step is no cause: its error branch may have dealt with it.
 */
export function causeOf(trace: Trace): TraceNode {
  const blamed = trace.root.run.error?.node_id;
  const isCause = ({ step }: StepNode): boolean =>
    blamed ? step.node_id === blamed : step.status === "timed_out";
  return (
    withWorkers(stepsOf(trace)).findLast((node) => !isHandled(node) && isCause(node)) ?? trace.root
  );
}

/** A Supervisor waits because its worker does. */
function waitingAmong(steps: StepNode[]): StepNode | undefined {
  const waiting = steps.find(({ status }) => status === "waiting");
  return waiting && (waitingAmong(workersOf(waiting)) ?? waiting);
}

function withWorkers(steps: StepNode[]): StepNode[] {
  return steps.flatMap((node) => [node, ...withWorkers(workersOf(node))]);
}

function workersOf({ children }: StepNode): StepNode[] {
  return children.filter((node) => node.kind === "step");
}

function stepsOf({ root }: Trace): StepNode[] {
  return root.children.filter((node) => node.kind === "step");
}
