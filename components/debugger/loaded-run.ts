import { groupBy } from "@/lib/core/group-by";
import { isFinal } from "@/lib/core/run";
import type {
  ChildRecord,
  RunHead,
  SpanRecord,
  StepRecord,
  TraceRecords,
  TraceView,
} from "@/lib/features/executions/trace-views";
import type { RunOutline } from "./run-outline";

export interface TracedStep extends StepRecord {
  spans: SpanRecord[];
}

/** A run without its values, which are read when they are shown. */
export interface TracedRun extends RunHead {
  steps: TracedStep[];
  children: ChildRecord[];
  /** Only its first records have arrived. */
  isPartial: boolean;
}

export interface LoadedRun {
  run: TracedRun;
  outline: RunOutline;
  /** When it was read: the end of the waterfall while the run goes on. */
  readAt: number;
  /** Set while only what has changed need be read. */
  changes: { cursor: string; onto: TraceRecords } | null;
  /** Nothing more will change. A run that was seen to end is read once more first, whole. */
  settled: boolean;
}

/** `view` holds only the changes, if the `earlier` one asked for them. */
export function loadedRun(view: TraceView, outline: RunOutline, earlier?: LoadedRun): LoadedRun {
  const { cursor } = view;
  const records = merged(earlier?.changes?.onto, view);
  const { steps, spans, children } = records;
  const spansByStep = groupBy(spans, (span) => span.step_id);
  // A memory pass outlasts its run, as does a child that nobody waits for.
  const isOver =
    [view.run, ...children].every(({ status }) => isFinal(status)) &&
    spans.every(({ status }) => status !== "running");
  return {
    run: {
      ...view.run,
      steps: steps.map((step) => ({ ...step, spans: spansByStep.get(step.id) ?? [] })),
      children,
      isPartial: cursor === null,
    },
    outline,
    readAt: Date.now(),
    changes: cursor === null || isOver ? null : { cursor, onto: records },
    settled: isOver && cursor !== null && !earlier?.changes,
  };
}

function merged(before: TraceRecords | undefined, after: TraceRecords): TraceRecords {
  return {
    steps: upserted(before?.steps, after.steps).sort(
      (one, other) => one.position - other.position || one.sequence - other.sequence,
    ),
    spans: upserted(before?.spans, after.spans).sort((one, other) => one.position - other.position),
    children: upserted(before?.children, after.children).sort(
      (one, other) =>
        (one.item ?? -1) - (other.item ?? -1) ||
        compare(one.started_at, other.started_at) ||
        compare(one.id, other.id),
    ),
  };
}

function upserted<Item extends { id: string }>(before: Item[] | undefined, after: Item[]): Item[] {
  if (!before) return [...after];
  return [...new Map([...before, ...after].map((item) => [item.id, item])).values()];
}

function compare(one: string, other: string): number {
  return Number(one > other) - Number(one < other);
}
