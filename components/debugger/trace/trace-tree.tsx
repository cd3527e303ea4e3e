import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { SearchX } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import type { Explorer } from "../run/use-explorer";
import { hasUsage, USAGE_COLUMN } from "./row-usage";
import { visibleRows } from "./rows";
import { TraceFooter } from "./trace-footer";
import { ROW_HEIGHT, TraceRow } from "./trace-row";
import { moveFor } from "./tree-keys";
import { WaterfallScale } from "./waterfall";

/** What the server draws for, before there is a window to measure. */
const ASSUMED_SIZE = { width: 560, height: 800 };

/** Only the rows in view are drawn, so the focus stays on the tree and points at the selected one. */
export function TraceTree({ explorer }: { explorer: Explorer }): ReactNode {
  const { trace, folds, selected, loading, filter, filtered, matches, select, fold } = explorer;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(
    () => visibleRows(trace, folds, selected, filtered?.kept),
    [trace, folds, selected, filtered],
  );
  const current = rows.findIndex(({ node }) => node === selected);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    initialRect: ASSUMED_SIZE,
    overscan: 10,
    rangeExtractor: (range) => withIndex(defaultRangeExtractor(range), current),
  });

  const selectedKey = selected?.key;
  const isFiltered = filtered !== undefined;
  useEffect(() => {
    scroller.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [selectedKey, isFiltered]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // A search may have hidden the selected row.
    const from = Math.max(current, 0);
    const move = moveFor(event.key, rows, from);
    if (move) event.preventDefault();
    if (!move || move === "stay") return;
    if ("select" in move) select(move.select);
    else if (rows[from]) fold(rows[from].node, move.open);
  }

  return (
    <>
      <div
        aria-hidden
        className="flex h-7 shrink-0 items-center gap-2 border-b px-4 text-[11px] text-ink-faint"
      >
        <span className="flex-1">Step</span>
        <span>Time</span>
        {hasUsage(trace) && <span className={USAGE_COLUMN}>Tokens</span>}
        <WaterfallScale trace={trace} />
      </div>
      {rows.length === 0 && (
        <div className="flex-1">
          {!matches.isSearching && (
            <EmptyState
              icon={SearchX}
              title={filter.text.trim() ? "Nothing matches" : "Nothing failed"}
              description="Child runs were searched too."
            />
          )}
        </div>
      )}
      <div
        ref={scroller}
        role="tree"
        aria-label="Trace"
        aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
        aria-busy={trace.root.run.isPartial}
        hidden={rows.length === 0}
        tabIndex={0}
        onKeyDown={onKeyDown}
        className="group min-h-0 flex-1 overflow-y-auto outline-none"
      >
        <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            if (!row) return null;
            return (
              <TraceRow
                key={row.node.key}
                id={`${id}-${index}`}
                row={row}
                trace={trace}
                top={start}
                selected={index === current}
                isContext={filtered?.matches.has(row.node) === false}
                loading={loading}
                onSelect={() => select(row.node)}
                onToggle={() => fold(row.node, !row.open)}
              />
            );
          })}
        </div>
      </div>
      <TraceFooter explorer={explorer} />
    </>
  );
}

function withIndex(indexes: number[], index: number): number[] {
  if (index < 0 || indexes.includes(index)) return indexes;
  return [...indexes, index].sort((first, second) => first - second);
}
