import { isFailure, nearestNode } from "./opening";
import type { Trace, TraceNode } from "./trace";

export interface TraceFilter {
  text: string;
  failuresOnly: boolean;
}

export const NO_FILTER: TraceFilter = { text: "", failuresOnly: false };

export interface Filtered {
  /** In the order of the tree. */
  matches: Set<TraceNode>;
  /** The matches and the rows above them. */
  kept: Set<TraceNode>;
}

export function isFiltering({ text, failuresOnly }: TraceFilter): boolean {
  return failuresOnly || text.trim() !== "";
}

/** Names are matched here. `paths` are the server's matches among values, which are not in the trace. */
export function applyFilter(trace: Trace, filter: TraceFilter, paths: readonly string[]): Filtered {
  const text = filter.text.trim().toLowerCase();
  const byValue = new Set(paths.map((path) => nearestNode(trace, path)));
  const isMatch = (node: TraceNode): boolean =>
    byValue.has(node) ||
    (node.kind !== "run" &&
      node.kind !== "group" &&
      (!filter.failuresOnly || hasGoneWrong(node)) &&
      node.label.toLowerCase().includes(text));
  const matches = new Set<TraceNode>();
  const kept = new Set<TraceNode>();
  function visit(node: TraceNode): void {
    const before = matches.size;
    if (isMatch(node)) matches.add(node);
    node.children.forEach(visit);
    if (matches.size > before) kept.add(node);
  }
  visit(trace.root);
  return { matches, kept };
}

function hasGoneWrong({ status }: TraceNode): boolean {
  return isFailure(status) || status === "refused" || status === "warning";
}
