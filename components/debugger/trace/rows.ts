import { MAX_DEPTH } from "@/lib/core/run";
import { childOf, type Trace, type TraceNode } from "./trace";

/** Child runs that one action may unfold, as each costs a request. */
export const RUNS_AT_ONCE = 20;

/** Steps start unfolded. Decisions, groups and child runs start folded. */
export interface Folds {
  /** Set by folding or unfolding all. */
  all: boolean | null;
  /** Rows that were opened or closed since. */
  chosen: ReadonlyMap<string, boolean>;
  /** The keys of the child runs whose steps are to be read. */
  unfoldedRuns: ReadonlySet<string>;
}

export const NO_FOLDS: Folds = { all: null, chosen: new Map(), unfoldedRuns: new Set() };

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

/**
 * A row that holds the selected one is open, as a link in the details may lead anywhere. Given
 * `kept`, a row shows only those of its children, and all of them if it has none and is unfolded.
 */
export function visibleRows(
  trace: Trace,
  folds: Folds,
  selected?: TraceNode,
  kept?: ReadonlySet<TraceNode>,
): TreeRow[] {
  const rows: TreeRow[] = [];
  const holders = new Set(selected && !kept ? ancestorsOf(selected, trace.root) : []);
  function visit(nodes: TraceNode[], parent: TraceNode | null, level: number): void {
    for (const [index, node] of nodes.entries()) {
      const found = kept ? node.children.filter((child) => kept.has(child)) : [];
      const atFirst = kept ? found.length > 0 : startsOpen(node, folds);
      const open = canFold(node)
        ? holders.has(node) || (folds.chosen.get(node.key) ?? atFirst)
        : undefined;
      rows.push({ node, parent, level, position: index + 1, siblings: nodes.length, open });
      if (open !== false) visit(found.length > 0 ? found : node.children, node, level + 1);
    }
  }
  if (!kept || kept.size > 0) visit([trace.root], null, 1);
  return rows;
}

function canFold(node: TraceNode): boolean {
  return childOf(node) !== null || (node.kind !== "run" && node.children.length > 0);
}

function startsOpen(node: TraceNode, folds: Folds): boolean {
  return childOf(node) ? folds.unfoldedRuns.has(node.key) : (folds.all ?? node.kind === "step");
}

export function withFold(folds: Folds, node: TraceNode, open: boolean): Folds {
  const unfoldedRuns = new Set(folds.unfoldedRuns);
  if (open && childOf(node)) unfoldedRuns.add(node.key);
  else unfoldedRuns.delete(node.key);
  return { ...folds, chosen: new Map(folds.chosen).set(node.key, open), unfoldedRuns };
}

/** Each use goes one level further down among child runs, whose own children are not known yet. */
export function withAllUnfolded(trace: Trace, folds: Folds): Folds {
  const opened = { ...folds, all: true, chosen: new Map() };
  const runs = visibleRows(trace, opened).filter(({ open }) => open === false);
  const keys = runs.slice(0, RUNS_AT_ONCE).map(({ node }) => node.key);
  return { ...opened, unfoldedRuns: new Set([...folds.unfoldedRuns, ...keys]) };
}

/** The child runs that lead to a key. It may come from the address, so it may be anything. */
export function runsAbove(key: string | null): string[] {
  const ids = key && /^[\w.-]+$/.test(key) ? key.split(".", MAX_DEPTH).filter(Boolean) : [];
  return ids.slice(0, -1).map((_, index) => ids.slice(0, index + 1).join("."));
}

export function runIdsOf(keys: Iterable<string>): string[] {
  return [...new Set([...keys].map((key) => key.slice(key.lastIndexOf(".") + 1)))];
}

/** From `top` down to the node's parent. Empty if the node is not below `top`. */
export function ancestorsOf(node: TraceNode, top: TraceNode): TraceNode[] {
  for (const child of top.children) {
    const below = child.children.length > 0 ? ancestorsOf(node, child) : [];
    if (child === node || below.length > 0) return [top, ...below];
  }
  return [];
}
