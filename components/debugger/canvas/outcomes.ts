// What became of each node and edge of a snapshot in one run.
import { formatNumber } from "@/components/ui/format-number";
import { formatDuration } from "@/components/ui/format-time";
import type { Tone } from "@/components/ui/tone";
import { groupBy } from "@/lib/core/group-by";
import { isFinal } from "@/lib/core/run";
import type { DocumentEdge } from "@/lib/core/workflow/document";
import { isFailure, isHandled } from "../trace/opening";
import type { StepNode, TraceNode } from "../trace/trace";

export interface Outcome {
  /** The step that a click selects: the last one, unless that hides a failure. */
  step: StepNode;
  tone: Tone;
  label: string;
}

const LOOKS: Record<string, { tone: Tone; word?: string }> = {
  succeeded: { tone: "success" },
  failed: { tone: "danger", word: "failed" },
  timed_out: { tone: "danger", word: "timed out" },
  handled: { tone: "warning", word: "handled" },
  waiting: { tone: "warning", word: "waiting" },
  running: { tone: "info", word: "running" },
};

/** By node id. `steps` are the run's top-level ones; a worker has one below them for each time it ran. */
export function outcomesOf(steps: TraceNode[]): Map<string, Outcome> {
  const byNode = groupBy(steps.flatMap(withWorkers), ({ step }) => step.node_id);
  return new Map([...byNode].map(([id, all]) => [id, outcomeOf(all)]));
}

function outcomeOf(all: StepNode[]): Outcome {
  const failed = all.filter(({ status }) => isFailure(status));
  const step = all.reduce((kept, next) =>
    isFailure(kept.status) && next.status === "succeeded" ? kept : next,
  );
  const look = LOOKS[isHandled(step) ? "handled" : step.status];
  const word = look ? look.word : step.status;
  const isMixed = failed.length > 0 && failed.length < all.length && isFinal(step.status);
  const time = all.reduce((sum, it) => sum + lengthOf(it), 0);
  const parts = [
    all.length > 1 && `${formatNumber(all.length)}×`,
    isMixed ? `${formatNumber(failed.length)} failed` : word,
    isFinal(step.status) && formatDuration(time),
  ];
  const tone = isMixed ? "warning" : (look?.tone ?? "neutral");
  return { step, tone, label: parts.filter(Boolean).join(" · ") };
}

function lengthOf({ startedAt, finishedAt }: StepNode): number {
  return finishedAt ? Date.parse(finishedAt) - Date.parse(startedAt) : 0;
}

/** Neutral is an edge that was not taken. */
export function edgeToneOf(edge: DocumentEdge, outcomes: ReadonlyMap<string, Outcome>): Tone {
  const source = outcomes.get(edge.source)?.step;
  const target = outcomes.get(edge.target)?.step;
  if (!source || !target || target.status === "skipped") return "neutral";
  if (target.step.parent_step_id !== null) return "success";
  if (isHandled(source)) return edge.branch === "error" ? "warning" : "neutral";
  const isTaken =
    source.status === "succeeded" && (!edge.branch || edge.branch === source.step.branch);
  return isTaken ? "success" : "neutral";
}

function withWorkers(node: TraceNode): StepNode[] {
  return node.kind === "step" ? [node, ...node.children.flatMap(withWorkers)] : [];
}
