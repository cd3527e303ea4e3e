import { MAX_DEPTH } from "@/lib/contract/run";
import { childOf, type Trace, type TraceNode } from "./trace";

/** Steps start unfolded, and decisions and groups folded. So do child runs, as each one costs a request. */
export interface Folds {
  /** The rows, other than child runs, that are not as they started. */
  toggled: ReadonlySet<string>;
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

/** A row that holds the selected one is open, as a link in the details may lead anywhere. */
export function visibleRows(trace: Trace, folds: Folds, selected?: TraceNode): TreeRow[] {
  const rows: TreeRow[] = [];
  function visit(nodes: TraceNode[], parent: TraceNode | null, level: number): void {
    for (const [index, node] of nodes.entries()) {
      const open = isOpen(node, folds, selected);
      rows.push({ node, parent, level, position: index + 1, siblings: nodes.length, open });
      if (open !== false) visit(node.children, node, level + 1);
    }
  }
  visit([trace.root], null, 1);
  return rows;
}

function isOpen(node: TraceNode, folds: Folds, selected?: TraceNode): boolean | undefined {
  if (childOf(node)) return folds.unfoldedRuns.has(node.key);
  if (node.kind === "run" || node.children.length === 0) return undefined;
  if (node.kind === "step") return !folds.toggled.has(node.key) || holds(node, selected);
  return folds.toggled.has(node.key) || holds(node, selected);
}

function holds(node: TraceNode, selected: TraceNode | undefined): boolean {
  return selected !== undefined && isWithin(selected, node);
}

export function withFold(folds: Folds, node: TraceNode, open: boolean): Folds {
  return childOf(node)
    ? { ...folds, unfoldedRuns: withMember(folds.unfoldedRuns, node.key, open) }
    : { ...folds, toggled: withMember(folds.toggled, node.key, open !== (node.kind === "step")) };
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
  return { toggled: new Set(), unfoldedRuns: new Set(above) };
}

export function unfoldedRunIds(folds: Folds): string[] {
  const ids = [...folds.unfoldedRuns].map((key) => key.slice(key.lastIndexOf(".") + 1));
  return [...new Set(ids)];
}

export function isWithin(node: TraceNode, ancestor: TraceNode): boolean {
  return ancestor.children.some((child) => child === node || isWithin(node, child));
}
