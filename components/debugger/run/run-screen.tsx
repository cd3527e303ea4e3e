"use client";

import type { ReactNode } from "react";
import { SkeletonRows } from "@/components/ui/skeleton";
import { RunCanvas } from "../canvas/run-canvas";
import { DetailPane } from "../detail/detail-pane";
import type { LoadedRun } from "../loaded-run";
import { RehearsalNotice, type Rehearsed } from "../replay/rehearsal-notice";
import { Replaying } from "../replay/replay-button";
import { SelectNode } from "../trace/node-link";
import { TraceTree } from "../trace/trace-tree";
import { RunHeader } from "./run-header";
import { Split } from "./split";
import { StaleNotice } from "./stale-notice";
import { TraceToolbar } from "./trace-toolbar";
import { useExplorer } from "./use-explorer";

interface RunScreenProps {
  initial: LoadedRun;
  /** The workflow still exists, and this user may edit it. */
  editable: boolean;
  rehearsed: Rehearsed;
}

export function RunScreen({ initial, editable, rehearsed }: RunScreenProps): ReactNode {
  const explorer = useExplorer(initial);
  const { trace, error, selection, selected, choose } = explorer;
  const { run } = trace.root;
  // A member is shown none.
  const hasSteps = run.steps.length > 0;
  const left = (
    <>
      {hasSteps && <TraceToolbar explorer={explorer} />}
      {hasSteps && selection.view === "canvas" ? (
        <RunCanvas {...explorer} />
      ) : (
        <TraceTree explorer={explorer} />
      )}
    </>
  );
  const replayable =
    rehearsed.note?.kind === "test" || run.values_withheld || run.trigger === "author"
      ? null
      : { root: trace.root, hasDraft: editable };
  return (
    <div className="flex flex-col bg-surface lg:h-full lg:min-h-120">
      <Replaying value={replayable}>
        <RunHeader
          run={run}
          editable={editable}
          onShowCause={() => choose({ select: run.cause ?? run.id, tab: null })}
        >
          <RehearsalNotice {...rehearsed} root={trace.root} />
          {error && <StaleNotice error={error} />}
        </RunHeader>
        <Split left={left}>
          <section aria-label="Details" className="flex min-w-0 flex-1 flex-col">
            {selected ? (
              <SelectNode value={explorer.select}>
                <DetailPane
                  key={selected.key}
                  node={selected}
                  tab={selection.tab}
                  editable={editable || selected.run.workflow_id !== run.workflow_id}
                  onTab={(tab) => choose({ select: selected.key, tab })}
                />
              </SelectNode>
            ) : (
              <SkeletonRows />
            )}
          </section>
        </Split>
      </Replaying>
    </div>
  );
}
