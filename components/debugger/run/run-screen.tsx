"use client";

import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { SkeletonRows } from "@/components/ui/skeleton";
import { DetailPane } from "../detail/detail-pane";
import { LoadError } from "../load-error";
import type { LoadedRun } from "../loaded-run";
import { SelectNode } from "../trace/node-link";
import { causeOf, openingNode } from "../trace/opening";
import { foldsRevealing, isWithin, unfoldedRunIds, withFold } from "../trace/rows";
import { TraceTree } from "../trace/trace-tree";
import type { TraceNode } from "../trace/trace";
import { useTrace } from "../trace/use-trace";
import type { CancelAction } from "./cancel-run";
import { RunHeader } from "./run-header";
import { useSelection } from "./use-selection";

interface RunScreenProps {
  initial: LoadedRun;
  /** The workflow still exists, and this user may edit it. */
  editable: boolean;
  cancel: CancelAction;
}

export function RunScreen({ initial, editable, cancel }: RunScreenProps): ReactNode {
  const queryClient = useQueryClient();
  const [{ select, tab }, choose] = useSelection();
  const [folds, setFolds] = useState(() => foldsRevealing(select));
  const { trace, loading, error } = useTrace(initial, unfoldedRunIds(folds));
  const selected =
    trace.byKey.get(select ?? "") ?? (select && loading ? undefined : openingNode(trace));

  function onSelect(node: TraceNode): void {
    choose({ select: node.key, tab: node === selected ? tab : null });
  }

  function onFold(node: TraceNode, open: boolean): void {
    setFolds(withFold(folds, node, open));
    if (!open && selected && isWithin(selected, node)) onSelect(node);
  }

  return (
    <div className="flex flex-col bg-surface lg:h-full lg:min-h-120">
      <RunHeader
        run={trace.root.run}
        editable={editable}
        cancel={cancel}
        onShowCause={() => onSelect(causeOf(trace))}
      >
        {error && (
          <LoadError
            title="This page is not up to date"
            error={error}
            onRetry={() => queryClient.refetchQueries({ queryKey: ["debugger"], type: "active" })}
          />
        )}
      </RunHeader>
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <div className="flex shrink-0 flex-col max-lg:max-h-96 max-lg:border-b lg:w-[44%] lg:border-r">
          <TraceTree
            trace={trace}
            folds={folds}
            selected={selected}
            loading={loading}
            onSelect={onSelect}
            onFold={onFold}
          />
        </div>
        <section aria-label="Details" className="flex min-w-0 flex-1 flex-col">
          {selected ? (
            <SelectNode value={onSelect}>
              <DetailPane
                key={selected.key}
                node={selected}
                tab={tab}
                onTab={(next) => choose({ select: selected.key, tab: next })}
              />
            </SelectNode>
          ) : (
            <SkeletonRows />
          )}
        </section>
      </div>
    </div>
  );
}
