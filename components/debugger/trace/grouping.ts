import { formatNumber } from "@/components/ui/format-number";
import { isFinal } from "@/lib/core/run";
import { isFailure } from "./opening";
import type { ChildNode, GroupNode, TraceNode } from "./trace";

const MOST_UNGROUPED = 20;
const PART_SIZE = 100;

/** A few child runs as they are. Many become one row, which unfolds in parts. */
export function grouped(stepKey: string, runs: ChildNode[]): TraceNode[] {
  if (runs.length <= MOST_UNGROUPED) return runs;
  const parts = Array.from({ length: Math.ceil(runs.length / PART_SIZE) }, (_, index) => {
    const from = index * PART_SIZE;
    const part = runs.slice(from, from + PART_SIZE);
    const [first, last] = [part[0]?.child.item, part.at(-1)?.child.item];
    const label =
      typeof first === "number"
        ? `Items ${first}–${last}`
        : `Runs ${formatNumber(from + 1)}–${formatNumber(from + part.length)}`;
    return group(`${stepKey}-runs-${index + 1}`, label, part, part);
  }).flat();
  const label = `${formatNumber(runs.length)} child runs`;
  return group(`${stepKey}-runs`, label, runs, parts.length > 1 ? parts : runs);
}

function group(key: string, label: string, runs: ChildNode[], children: TraceNode[]): GroupNode[] {
  const [first] = runs;
  if (!first) return [];
  const failed = runs.filter(({ status }) => isFailure(status));
  const unfinished = runs.find(({ status }) => !isFinal(status));
  const cancelled = runs.find(({ status }) => status === "cancelled");
  const { status } = unfinished ?? failed[0] ?? cancelled ?? first;
  const startedAt = runs.reduce(
    (min, it) => (it.startedAt < min ? it.startedAt : min),
    first.startedAt,
  );
  const lastEnd = runs.reduce(
    (max, { finishedAt: end }) => (end && end > max ? end : max),
    startedAt,
  );
  const finishedAt = unfinished ? null : lastEnd;
  return [
    {
      kind: "group",
      key,
      label,
      status,
      startedAt,
      finishedAt,
      run: first.run,
      runs,
      failed,
      children,
    },
  ];
}
