import { kindOf } from "@/components/node-kinds";
import type { NodeKind } from "@/lib/core/node-definition";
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
  const { status, cause } = trace.root.run;
  if (isFailure(status)) return nearestNode(trace, cause ?? "") ?? trace.root;
  const ran = stepsOf(trace).filter(({ status }) => status !== "skipped");
  const first = (isWanted: (kind: NodeKind) => unknown): StepNode | undefined =>
    ran.find(({ step }) => isWanted(kindOf(step.type)));
  return (
    waitingAmong(ran) ??
    first(({ manages }) => manages) ??
    first(({ traits }) => traits?.includes("orchestrates")) ??
    first(({ agent }) => agent) ??
    trace.root
  );
}

/** The node of a key or, while that is not read, the lowest child run that leads to it. */
export function nearestNode(trace: Trace, key: string): TraceNode | undefined {
  const above = key.lastIndexOf(".");
  return trace.byKey.get(key) ?? (above < 0 ? undefined : nearestNode(trace, key.slice(0, above)));
}

/** A Supervisor waits because its worker does. */
function waitingAmong(steps: StepNode[]): StepNode | undefined {
  const waiting = steps.find(({ status }) => status === "waiting");
  return waiting && (waitingAmong(workersOf(waiting)) ?? waiting);
}

function workersOf({ children }: StepNode): StepNode[] {
  return children.filter((node) => node.kind === "step");
}

function stepsOf({ root }: Trace): StepNode[] {
  return root.children.filter((node) => node.kind === "step");
}
