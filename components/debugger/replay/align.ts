// Two runs as one list of rows: steps by node, and below each its calls, child runs and workers.
import { isFinal } from "@/lib/core/run";
import type { Digest } from "@/lib/features/executions/trace-views";
import type { LoadedRun } from "../loaded-run";
import {
  buildTrace,
  type CallNode,
  childOf,
  type ChildNode,
  type SpanNode,
  type StepNode,
  type TraceNode,
} from "../trace/trace";
import { type Pair, pairUp } from "./pair-up";

export interface Side extends LoadedRun {
  digests: ReadonlyMap<string, Digest>;
}

export interface Part {
  node: StepNode | CallNode | SpanNode | ChildNode;
  /** What it shares with its counterpart. */
  name: string;
  digest: Digest | undefined;
}

/** `pending` may yet turn out any way. `unknown` never will: a value was not kept. */
export type Verdict = "same" | "changed" | "only_left" | "only_right" | "pending" | "unknown";

export interface AlignedRow extends Pair<Part> {
  key: string;
  /** The right one's, if there is one. */
  node: Part["node"];
  depth: number;
  verdict: Verdict;
}

/** Repeated calls and parallel items may come in any order, so equal inputs pair first, and equal items by their index. */
const KEYS = [
  ({ name, digest, node }: Part): string => `${name} ${digest?.input} ${childOf(node)?.item}`,
  ({ name, digest }: Part): string => `${name} ${digest?.input}`,
  ({ name }: Part): string => name,
];

export function align(left: Side, right: Side): AlignedRow[] {
  const rows: AlignedRow[] = [];
  function addBelow(above: Pair<TraceNode>, depth: number): void {
    for (const pair of pairUp(partsOf(above.left, left), partsOf(above.right, right), KEYS)) {
      const node = (pair.right ?? pair.left)?.node;
      if (!node) continue;
      const key = (pair.left?.node ?? node).key;
      rows.push({ ...pair, key, node, depth, verdict: verdictOf(pair, left, right) });
      // A reused step made no calls, which is no difference.
      if (pair.left && pair.right && (isReused(pair.left) || isReused(pair.right))) continue;
      addBelow({ left: pair.left?.node, right: pair.right?.node }, depth + 1);
    }
  }
  const rootOf = (side: Side): TraceNode => buildTrace(side, new Map()).root;
  addBelow({ left: rootOf(left), right: rootOf(right) }, 0);
  return rows;
}

function partsOf(above: TraceNode | undefined, side: Side): Part[] {
  return (above?.children ?? []).flatMap((node): Part[] => {
    const part = (shown: Part["node"], id: string, name: string): Part[] => [
      { node: shown, name: `${shown.kind} ${name}`, digest: side.digests.get(id) },
    ];
    if (node.kind === "step") return part(node, node.step.id, node.step.node_id);
    if (node.kind === "child") return part(node, node.child.id, node.child.workflow_id);
    if (node.kind === "call" || (node.kind === "span" && node.role === "mcp")) {
      return part(node, node.span.id, node.span.name);
    }
    return partsOf(node, side);
  });
}

function verdictOf({ left, right }: Pair<Part>, leftSide: Side, rightSide: Side): Verdict {
  if (!left) return isWhole(leftSide) ? "only_right" : "pending";
  if (!right) return isWhole(rightSide) ? "only_left" : "pending";
  if (!hasEnded(left.node) || !hasEnded(right.node) || !left.digest || !right.digest)
    return "pending";
  const isChanged =
    left.node.status !== right.node.status ||
    outcomeOf(left) !== outcomeOf(right) ||
    (hasInput(left) && hasInput(right) && left.digest.input !== right.digest.input);
  if (isChanged) return "changed";
  if (left.digest.output === null || right.digest.output === null) return "unknown";
  if (left.digest.output !== right.digest.output) return "changed";
  if (left.digest.inside === null || right.digest.inside === null) return "pending";
  return differsInside({ left, right }) ? "changed" : "same";
}

/** Two child runs may take and give the same, and yet do different things on the way. */
export function differsInside({ left, right }: Pair<Part>): boolean {
  const [one, other] = [left?.digest?.inside, right?.digest?.inside];
  return Boolean(one && other) && one !== other;
}

function isWhole({ run }: Side): boolean {
  return isFinal(run.status) && !run.isPartial;
}

function isReused({ node }: Part): boolean {
  return node.kind === "step" && node.step.source === "reused";
}

export function hasEnded({ status }: { status: string }): boolean {
  return isFinal(status) || status === "skipped" || status === "refused";
}

/** A step that was given its output resolved no input. */
export function hasInput({ node }: Part): boolean {
  return node.kind !== "step" || !node.step.stubbed;
}

function outcomeOf({ node }: Part): string {
  if (node.kind !== "step") return "";
  const { branch, error } = node.step;
  return JSON.stringify([branch, error?.code, error?.message]);
}
