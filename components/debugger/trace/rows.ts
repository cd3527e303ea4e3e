import { MAX_DEPTH } from "@/lib/contract/run";
import { childOf, type Trace, type TraceNode } from "./trace";

/** Steps start unfolded. Child runs start folded, as each one costs a request. */
export interface Folds {
  foldedSteps: ReadonlySet<string>;
  unfoldedRuns: ReadonlySet<string>;
}

export interface TreeRow {
  node: TraceNode;
  parent: TraceNode | null;
  /** From 1, as is `position`, its place among its `siblings`. */
  level: number;
  position: number;
  siblings: number;
  /** Undefined when there is nothing to fold. */
  open: boolean | undefined;
}

export function visibleRows(trace: Trace, folds: Folds): TreeRow[] {
  const rows: TreeRow[] = [];
  function visit(nodes: TraceNode[], parent: TraceNode | null, level: number): void {
    for (const [index, node] of nodes.entries()) {
      const open = isOpen(node, folds);
      rows.push({ node, parent, level, position: index + 1, siblings: nodes.length, open });
      if (open !== false) visit(node.children, node, level + 1);
    }
  }
  visit([trace.root], null, 1);
  return rows;
}

function isOpen(node: TraceNode, folds: Folds): boolean | undefined {
  if (childOf(node)) return folds.unfoldedRuns.has(node.key);
  if (node.kind === "run" || node.children.length === 0) return undefined;
  return !folds.foldedSteps.has(node.key);
}

export function withFold(folds: Folds, node: TraceNode, open: boolean): Folds {
  return childOf(node)
    ? { ...folds, unfoldedRuns: withMember(folds.unfoldedRuns, node.key, open) }
    : { ...folds, foldedSteps: withMember(folds.foldedSteps, node.key, !open) };
}

function withMember(set: ReadonlySet<string>, key: string, member: boolean): Set<string> {
  const changed = new Set(set);
  if (member) changed.add(key);
  else changed.delete(key);
  return changed;
}

/** The folds that bring a key into view. It comes from the address, so it may be anything. */
export function foldsRevealing(key: string | null): Folds {
  const ids = key && /^[\w.-]+$/.test(key) ? key.split(".", MAX_DEPTH).filter(Boolean) : [];
  const above = ids.slice(0, -1).map((_, index) => ids.slice(0, index + 1).join("."));
  return { foldedSteps: new Set(), unfoldedRuns: new Set(above) };
}

export function unfoldedRunIds(folds: Folds): string[] {
  const ids = [...folds.unfoldedRuns].map((key) => key.slice(key.lastIndexOf(".") + 1));
  return [...new Set(ids)];
}

export function isWithin(node: TraceNode, ancestor: TraceNode): boolean {
  return ancestor.children.some((child) => child === node || isWithin(node, child));
}
