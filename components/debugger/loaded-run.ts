import { isFinal } from "@/lib/contract/run";
import type { ExecutionDetail } from "@/lib/executions/views";
import type { RunOutline } from "./run-outline";

export interface LoadedRun {
  run: ExecutionDetail;
  outline: RunOutline;
  /** When it was read: the end of the waterfall while the run goes on. */
  readAt: number;
  /** Nothing more will change. A run that was seen to end is read once more first. */
  settled: boolean;
}

export function loadedRun(
  run: ExecutionDetail,
  outline: RunOutline,
  earlier?: LoadedRun,
): LoadedRun {
  const settled = isOver(run) && isOver(earlier?.run ?? run);
  return { run, outline, readAt: Date.now(), settled };
}

/** A memory pass outlasts its run, and may yet add usage and a warning to it. */
function isOver({ status, steps }: ExecutionDetail): boolean {
  return (
    isFinal(status) && steps.every(({ spans }) => spans.every((span) => span.status !== "running"))
  );
}
