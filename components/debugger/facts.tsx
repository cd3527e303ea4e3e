import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { formatNumber } from "@/components/ui/format-number";
import type { Spend, UsageView } from "@/lib/core/execution-views";
import { costLabel, inAndOut, tokensOf } from "./wording";

interface FactsProps {
  className?: string;
  children: ReactNode;
}

/** A wrapping line of labelled values. */
export function Facts({ className, children }: FactsProps): ReactNode {
  return <dl className={cn("flex flex-wrap gap-x-5 gap-y-1 text-xs", className)}>{children}</dl>;
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-w-0 gap-1.5">
      <dt className="shrink-0 text-ink-faint">{label}</dt>
      <dd className="min-w-0 wrap-anywhere tabular-nums">{children}</dd>
    </div>
  );
}

/** What a run or a step spent: in total, and by itself where its children spent some too. */
export function UsageFacts({ usage: { own, total } }: { usage: UsageView }): ReactNode {
  if (tokensOf(total) === 0) return null;
  if (tokensOf(own) === tokensOf(total)) return <TokenFacts usage={total} />;
  return (
    <>
      <Fact label="Tokens">
        <span title={`In total, ${inAndOut(total)}`}>
          {formatNumber(tokensOf(total))} total · {formatNumber(tokensOf(own))} own
        </span>
      </Fact>
      <Fact label="Cost">
        {costLabel(total)}
        {total.cost !== null && " total"}
        {own.cost !== null && ` · ${costLabel(own)} own`}
      </Fact>
    </>
  );
}

export function TokenFacts({ usage }: { usage: Spend }): ReactNode {
  if (tokensOf(usage) === 0) return null;
  return (
    <>
      <Fact label="Tokens">{inAndOut(usage)}</Fact>
      <Fact label="Cost">{costLabel(usage)}</Fact>
    </>
  );
}
