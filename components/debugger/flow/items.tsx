import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { reads } from "@/components/queries";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format-number";
import { NotLoaded } from "@/components/ui/load-error";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { isFinal } from "@/lib/core/run";
import type { ItemFilter, ItemPage } from "@/lib/nodes/for-each/item-views";
import type { StepNode } from "../trace/trace";
import { ItemRow } from "./item-row";

const POLL_MS = 1000;

const LABELS: Record<ItemFilter, string> = {
  all: "All",
  failed: "Failed",
  unfinished: "In progress",
};

const NONE: Record<ItemFilter, string> = {
  all: "No item was started.",
  failed: "No item has failed.",
  unfinished: "No item is in progress.",
};

export function Items({ node }: { node: StepNode }): ReactNode {
  return <ItemsOfStep key={node.key} node={node} />;
}

function ItemsOfStep({ node: { run, step } }: { node: StepNode }): ReactNode {
  const [filter, setFilter] = useState<ItemFilter>("all");
  // Of the pages after the first, up to the one on show.
  const [cursors, setCursors] = useState<string[]>([]);
  const query = `status=${filter}&cursor=${cursors.at(-1) ?? 0}`;
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["debugger", "items", step.id, step.status, query],
    queryFn: reads<ItemPage>(`/executions/${run.id}/steps/${step.id}/items?${query}`),
    placeholderData: keepPreviousData,
    refetchInterval: isFinal(step.status) ? false : POLL_MS,
  });
  if (error || !data) return <NotLoaded noun="items" query={{ error, refetch }} />;

  const { counts, total, next_cursor: next } = data;
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <SegmentedControl<ItemFilter>
          label="Items to show"
          value={filter}
          onValueChange={(it) => {
            setFilter(it);
            setCursors([]);
          }}
          options={(Object.keys(LABELS) as ItemFilter[]).map((value) => ({
            value,
            label: (
              <>
                {LABELS[value]}
                <span
                  className={
                    value === "failed" && counts.failed > 0 ? "text-danger" : "font-normal"
                  }
                >
                  {formatNumber(counts[value])}
                </span>
              </>
            ),
          }))}
        />
        <span className="flex-1 text-xs text-ink-faint">
          {total > counts.all &&
            `${formatNumber(total - counts.all)} of ${formatNumber(total)} not started`}
        </span>
        {(next || cursors.length > 0) && (
          <>
            <Button
              size="sm"
              disabled={cursors.length === 0}
              onClick={() => setCursors(cursors.slice(0, -1))}
            >
              <ChevronLeft aria-hidden />
              Previous
            </Button>
            <Button
              size="sm"
              disabled={!next}
              onClick={() => next && !isPlaceholderData && setCursors([...cursors, next])}
            >
              Next
              <ChevronRight aria-hidden />
            </Button>
          </>
        )}
      </div>
      <ol aria-label="Items" className="divide-y overflow-hidden rounded-lg border">
        {data.data.map((item) => (
          <ItemRow key={item.index} projectId={run.project_id} item={item} />
        ))}
        {data.data.length === 0 && <li className="p-3 text-ink-muted">{NONE[filter]}</li>}
      </ol>
    </div>
  );
}
