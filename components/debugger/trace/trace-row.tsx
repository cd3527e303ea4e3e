import { ChevronRight, RotateCw, TriangleAlert } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { formatNumber } from "@/components/ui/format-number";
import { Spinner } from "@/components/ui/spinner";
import { StatusIcon } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import { DONE } from "@/lib/nodes/supervisor/records";
import type { TracedStep } from "../loaded-run";
import { OriginMark } from "../replay/origin";
import { isHandled } from "./opening";
import { hasUsage, RowUsage } from "./row-usage";
import type { TreeRow } from "./rows";
import { TraceIcon } from "./trace-icon";
import type { Trace, TraceNode } from "./trace";
import { WaterfallBar } from "./waterfall";

export const ROW_HEIGHT = 32;
const INDENT = 14;

interface TraceRowProps {
  id: string;
  row: TreeRow;
  trace: Trace;
  top: number;
  selected: boolean;
  /** It is shown only because a match of the search lies below it. */
  isContext: boolean;
  /** Some child run is on its way. */
  loading: boolean;
  onSelect: () => void;
  onToggle: () => void;
}

export function TraceRow(props: TraceRowProps): ReactNode {
  const { id, row, trace, top, selected, onSelect } = props;
  const { node } = row;
  const skipped = node.status === "skipped";
  return (
    <div
      id={id}
      role="treeitem"
      aria-level={row.level}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={row.open}
      aria-selected={selected}
      onClick={onSelect}
      style={{ top, height: ROW_HEIGHT }}
      className={cn(
        "absolute inset-x-0 flex cursor-default items-center gap-2 pr-4 pl-2 -outline-offset-2 outline-accent-ink select-none",
        selected ? "bg-accent-soft group-focus-visible:outline-2" : "hover:bg-subtle",
      )}
    >
      <span className="flex h-full min-w-0 flex-1 items-center gap-1.5 overflow-hidden">
        <Branching {...props} />
        <span className={cn("flex", skipped && "opacity-50 grayscale")}>
          <TraceIcon node={node} size="sm" />
        </span>
        <span title={node.label} className="truncate text-ink-faint">
          <span
            className={cn(!skipped && !props.isContext && "text-ink", selected && "font-medium")}
          >
            {node.label}
          </span>{" "}
          <span className="ml-0.5 text-xs">{noteOf(node)}</span>
        </span>
        <OriginMark node={node} />
        {node.kind === "step" && <StepMarks step={node.step} />}
      </span>
      <StatusIcon status={node.status} className="size-3.5" />
      <span className="w-15 shrink-0 text-right text-xs whitespace-nowrap text-ink-muted">
        {skipped || node.status === "refused" ? (
          <span aria-hidden>{node.status}</span>
        ) : (
          <Duration from={node.startedAt} to={node.finishedAt} />
        )}
      </span>
      {hasUsage(trace) && <RowUsage node={node} />}
      <WaterfallBar node={node} trace={trace} />
    </div>
  );
}

/** The guide lines and the fold's arrow. The keyboard folds through the tree itself. */
function Branching({ row, loading, onToggle }: TraceRowProps): ReactNode {
  if (row.level === 1) return <span className="w-0.5 shrink-0" />;

  function toggle(event: MouseEvent): void {
    event.stopPropagation();
    onToggle();
  }

  return (
    <span aria-hidden className="-mr-1 flex h-full shrink-0">
      {Array.from({ length: row.level - 2 }, (_, guide) => (
        <span key={guide} style={{ width: INDENT }} className="pl-2.5">
          <span className="block h-full border-l" />
        </span>
      ))}
      {row.open === undefined ? (
        <span className="w-5" />
      ) : (
        <span
          data-fold
          onClick={toggle}
          className="flex w-5 cursor-pointer items-center justify-center text-ink-faint hover:text-ink"
        >
          {loading && row.open && row.node.children.length === 0 ? (
            <Spinner className="size-3" />
          ) : (
            <ChevronRight className={cn("size-3.5", row.open && "rotate-90")} />
          )}
        </span>
      )}
    </span>
  );
}

function noteOf(node: TraceNode): string | null {
  if (node.kind === "turn") return node.span.name;
  if (node.kind === "group")
    return node.failed.length > 0 ? `${formatNumber(node.failed.length)} failed` : null;
  if (node.kind === "span" && node.role === "decision") {
    return node.span.name === DONE ? "→ done" : `→ ${node.worker?.label ?? node.span.name}`;
  }
  if (isHandled(node)) return "→ error, handled";
  return node.kind === "step" && node.step.branch ? `→ ${node.step.branch}` : null;
}

function StepMarks({ step }: { step: TracedStep }): ReactNode {
  return (
    <>
      {step.attempts > 1 && (
        <span className="flex shrink-0 items-center gap-1 text-xs text-warning">
          <RotateCw aria-hidden className="size-3" />
          attempt {step.attempts}
        </span>
      )}
      {step.warnings.length > 0 && (
        <TriangleAlert role="img" aria-label="Has warnings" className="size-3.5 text-warning" />
      )}
    </>
  );
}
