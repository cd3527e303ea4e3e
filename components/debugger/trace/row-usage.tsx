import type { ReactNode } from "react";
import { formatCompact } from "@/components/ui/format-number";
import type { Spend } from "@/lib/core/execution-views";
import { addUsage, costLabel, inAndOut, tokensOf } from "../wording";
import { childOf, type Trace, type TraceNode } from "./trace";

export const USAGE_COLUMN = "w-14 shrink-0 text-right";

/** A run that asked no model has no use for the column. */
export function hasUsage({ root }: Trace): boolean {
  return tokensOf(root.run.usage.total) > 0;
}

/** What a row spent, with all below it. */
export function RowUsage({ node }: { node: TraceNode }): ReactNode {
  const usage = usageOf(node);
  if (!usage || tokensOf(usage) === 0) return <span className={USAGE_COLUMN} />;
  return (
    <span
      title={inAndOut(usage)}
      className={`${USAGE_COLUMN} text-[11px]/3.5 text-ink-muted tabular-nums`}
    >
      {formatCompact(tokensOf(usage))}
      <span className="sr-only"> tokens </span>
      {usage.cost !== null && (
        <span className="block truncate text-ink-faint">{costLabel(usage, "≥")}</span>
      )}
    </span>
  );
}

function usageOf(node: TraceNode): Spend | null {
  if (node.kind === "run") return node.run.usage.total;
  if (node.kind === "step") return node.step.usage?.total ?? null;
  if (node.kind === "turn") return node.span.usage;
  const child = childOf(node);
  if (child) return child.usage;
  return node.children.map(usageOf).reduce((sum, next) => (sum ? addUsage(sum, next) : next), null);
}
