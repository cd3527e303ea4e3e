"use client";

import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { SkeletonRows } from "@/components/ui/skeleton";
import { RunCanvas } from "../canvas/run-canvas";
import { DetailPane } from "../detail/detail-pane";
import { LoadError } from "../load-error";
import type { LoadedRun } from "../loaded-run";
import { SelectNode } from "../trace/node-link";
import { TraceTree } from "../trace/trace-tree";
import type { CancelAction } from "./cancel-run";
import { RunHeader } from "./run-header";
import { Split } from "./split";
import { TraceToolbar } from "./trace-toolbar";
import { useExplorer } from "./use-explorer";

interface RunScreenProps {
  initial: LoadedRun;
  /** The workflow still exists, and this user may edit it. */
  editable: boolean;
  cancel: CancelAction;
}

export function RunScreen({ initial, editable, cancel }: RunScreenProps): ReactNode {
  const queryClient = useQueryClient();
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
  return (
    <div className="flex flex-col bg-surface lg:h-full lg:min-h-120">
      <RunHeader
        run={run}
        editable={editable}
        cancel={cancel}
        onShowCause={() => choose({ select: run.cause ?? run.id, tab: null })}
      >
        {error && (
          <LoadError
            title="This page is not up to date"
            error={error}
            onRetry={() => queryClient.refetchQueries({ queryKey: ["debugger"], type: "active" })}
          />
        )}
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
    </div>
  );
}
