import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { isFailure, isHandled } from "./opening";
import { followsRun, type Trace, type TraceNode } from "./trace";

/** The width of the waterfall's column, in the rows and above them. */
const WATERFALL_COLUMN = "w-[26%] shrink-0 @max-md:hidden";

const FILLS: Record<TraceNode["kind"], string> = {
  run: "bg-ink-faint/45",
  step: "bg-accent/80",
  turn: "bg-plum/70",
  span: "bg-info/70",
  call: "bg-teal/75",
  child: "bg-teal/75",
  group: "bg-teal/75",
};

/** A label nearer than this to the right end, in per cent, would not fit, and is left out. */
const LAST_CENTRED = 92;

export function WaterfallScale({ trace }: { trace: Trace }): ReactNode {
  return (
    <span
      aria-hidden
      className={cn(WATERFALL_COLUMN, "relative h-4 text-[11px]/4 whitespace-nowrap tabular-nums")}
    >
      0
      {trace.ticks
        .filter(({ percent }) => percent <= LAST_CENTRED)
        .map(({ percent, label }) => (
          <span key={label} style={{ left: `${percent}%` }} className="absolute -translate-x-1/2">
            {label}
          </span>
        ))}
    </span>
  );
}

export function WaterfallBar({ node, trace }: { node: TraceNode; trace: Trace }): ReactNode {
  if (followsRun(node)) {
    return (
      <span
        className={cn(
          WATERFALL_COLUMN,
          "flex h-full items-center justify-end border-x pr-1.5 text-xs text-ink-faint",
        )}
      >
        after the run
      </span>
    );
  }
  const percent = (time: number): number =>
    (100 * Math.max(0, time - trace.start)) / (trace.end - trace.start);
  const left = percent(Date.parse(node.startedAt));
  const right = node.finishedAt ? percent(Date.parse(node.finishedAt)) : 100;
  return (
    <span aria-hidden className={cn(WATERFALL_COLUMN, "relative h-full border-x")}>
      {trace.ticks.map(({ percent: at, label }) => (
        <span
          key={label}
          style={{ left: `${at}%` }}
          className="absolute inset-y-0 border-l border-dashed"
        />
      ))}
      {node.status !== "skipped" && (
        <span
          className={cn(
            "absolute top-1/2 h-2.5 min-w-0.75 -translate-y-1/2 rounded-xs",
            fill(node),
          )}
          style={{ left: `min(${left}%, 100% - 3px)`, width: `${Math.max(0, right - left)}%` }}
        />
      )}
    </span>
  );
}

function fill(node: TraceNode): string {
  const { kind, status, finishedAt } = node;
  if (isHandled(node)) return "bg-warning";
  if (isFailure(status)) return "bg-danger-fill";
  if (status === "refused" || status === "warning") return "bg-warning";
  if (status === "waiting") return "border border-dashed border-warning bg-warning-soft";
  if (status === "cancelled") return "bg-line-strong";
  return cn(FILLS[kind], finishedAt === null && "animate-pulse");
}
