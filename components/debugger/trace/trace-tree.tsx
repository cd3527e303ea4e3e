import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef } from "react";
import { Kbd } from "@/components/ui/kbd";
import { countOf } from "../wording";
import { type Folds, visibleRows } from "./rows";
import { ROW_HEIGHT, TraceRow } from "./trace-row";
import type { Trace, TraceNode } from "./trace";
import { moveFor } from "./tree-keys";
import { WaterfallScale } from "./waterfall";

/** What the server draws for, before there is a window to measure. */
const ASSUMED_SIZE = { width: 560, height: 800 };

interface TraceTreeProps {
  trace: Trace;
  folds: Folds;
  selected: TraceNode | undefined;
  loading: boolean;
  onSelect: (node: TraceNode) => void;
  onFold: (node: TraceNode, open: boolean) => void;
}

/** Only the rows in view are drawn, so the focus stays on the tree and points at the selected one. */
export function TraceTree(props: TraceTreeProps): ReactNode {
  const { trace, folds, selected, loading, onSelect, onFold } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => visibleRows(trace, folds, selected), [trace, folds, selected]);
  const steps = trace.root.children.length;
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
  useEffect(() => {
    scroller.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [selectedKey]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey || !selected) return;
    const move = moveFor(event.key, rows, current);
    if (move) event.preventDefault();
    if (!move || move === "stay") return;
    if ("select" in move) onSelect(move.select);
    else onFold(selected, move.open);
  }

  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-2 border-b pr-4 pl-2 text-xs text-ink-faint">
        <h2 className="pl-2 font-medium text-ink">Trace</h2>
        <span className="flex-1">{steps > 0 && countOf(steps, "step")}</span>
        <WaterfallScale trace={trace} />
      </div>
      <div
        ref={scroller}
        role="tree"
        aria-label="Trace"
        aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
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
                loading={loading}
                onSelect={() => onSelect(row.node)}
                onToggle={() => onFold(row.node, !row.open)}
              />
            );
          })}
        </div>
      </div>
      <p className="flex h-8 shrink-0 items-center gap-1 border-t px-4 text-xs text-ink-faint max-lg:hidden">
        <Kbd>↑</Kbd>
        <Kbd>↓</Kbd>
        <span className="mr-3 ml-0.5">move</span>
        <Kbd>←</Kbd>
        <Kbd>→</Kbd>
        <span className="ml-0.5">fold and unfold</span>
      </p>
    </>
  );
}

function withIndex(indexes: number[], index: number): number[] {
  if (index < 0 || indexes.includes(index)) return indexes;
  return [...indexes, index].sort((first, second) => first - second);
}
