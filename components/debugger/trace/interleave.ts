import type { StepNode, TraceNode } from "./trace";

/**
 * A Supervisor's rows in the order of events: each decision, with the requests that led to it
 * inside, and then the step of the worker that it picked.
 */
export function interleave(spans: TraceNode[], activations: StepNode[]): TraceNode[] {
  const rows: TraceNode[] = [];
  let next = 0;
  for (const node of spans) {
    if (node.kind !== "span" || node.role !== "decision") {
      rows.push(node);
      continue;
    }
    node.children = rows.splice(rows.findLastIndex(({ kind }) => kind !== "turn") + 1);
    // Its span lasts as long as the worker, and fails with it. Its row is the deciding alone.
    node.finishedAt = node.startedAt;
    node.startedAt = node.children[0]?.startedAt ?? node.startedAt;
    rows.push(node);
    const worker = activations[next];
    if (worker?.step.node_id !== node.span.name) continue;
    node.status = "succeeded";
    node.worker = worker;
    rows.push(worker);
    next += 1;
  }
  return [...rows, ...activations.slice(next)];
}
