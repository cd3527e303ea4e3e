import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { countOf, formatCost, formatNumber } from "@/components/ui/format-number";
import { Cell, HeaderCell, Row, Table } from "@/components/ui/table";
import type { Spend, UsageView } from "@/lib/core/execution-views";
import type { Budget } from "@/lib/core/workflow/document";
import type { LoadedRun } from "../loaded-run";
import { stepName } from "../trace/trace";
import { addUsage, costLabel, inAndOut, tokensOf } from "../wording";
import { Section } from "./pane";

export function Usage({ run, outline }: Pick<LoadedRun, "run" | "outline">): ReactNode {
  const { budget } = outline;
  const spenders = spendersOf({ run, outline });
  if (spenders.length === 0 && !budget.max_tokens && !budget.max_cost) return null;
  const priced = run.usage.total.cost !== null;
  const headings = ["Own tokens", "Total tokens", ...(priced ? ["Own cost", "Total cost"] : [])];
  return (
    <Section title="Usage">
      <Budgets budget={budget} spent={run.usage.total} />
      {spenders.length > 0 && (
        <div className="overflow-hidden rounded-lg border">
          <Table aria-label="Usage by step" className="tabular-nums">
            <thead>
              <tr>
                <HeaderCell>Step</HeaderCell>
                {headings.map((heading) => (
                  <HeaderCell key={heading} className="text-right">
                    {heading}
                  </HeaderCell>
                ))}
              </tr>
            </thead>
            <tbody>
              {spenders.map(([id, spender]) => (
                <UsageRow key={id} {...spender} priced={priced} />
              ))}
              <UsageRow
                name="Whole run"
                usage={run.usage}
                priced={priced}
                className="bg-subtle font-medium"
              />
            </tbody>
          </Table>
        </div>
      )}
    </Section>
  );
}

type Spender = Pick<UsageRowProps, "name" | "usage">;

/** By node: a worker is one row, however often it ran. */
function spendersOf({ run, outline }: Pick<LoadedRun, "run" | "outline">): [string, Spender][] {
  const spenders = new Map<string, Spender>();
  for (const step of run.steps) {
    if (!step.usage || tokensOf(step.usage.total) === 0) continue;
    const { own, total } = step.usage;
    const before = spenders.get(step.node_id)?.usage;
    const usage = { own: addUsage(own, before?.own), total: addUsage(total, before?.total) };
    spenders.set(step.node_id, { name: stepName(outline, step), usage });
  }
  return [...spenders];
}

interface UsageRowProps {
  name: string;
  usage: UsageView;
  priced: boolean;
  className?: string;
}

function UsageRow({ name, usage: { own, total }, priced, className }: UsageRowProps): ReactNode {
  return (
    <Row className={className}>
      <Cell className="py-1.5 wrap-anywhere">{name}</Cell>
      {[own, total].map((usage, index) => (
        <Cell key={index} title={inAndOut(usage)} className="py-1.5 text-right">
          {formatNumber(tokensOf(usage))}
        </Cell>
      ))}
      {priced &&
        [own, total].map((usage, index) => (
          <Cell key={index} className="py-1.5 text-right">
            {tokensOf(usage) === 0 ? "–" : costLabel(usage)}
          </Cell>
        ))}
    </Row>
  );
}

function Budgets({
  budget: { max_tokens, max_cost },
  spent,
}: {
  budget: Budget;
  spent: Spend;
}): ReactNode {
  return (
    <div className="flex gap-2 empty:hidden">
      {max_tokens && (
        <Meter
          label="Token budget"
          used={tokensOf(spent)}
          limit={max_tokens}
          format={formatNumber}
        />
      )}
      {max_cost && (
        <Meter label="Cost budget" used={spent.cost ?? 0} limit={max_cost} format={formatCost}>
          {spent.unpriced_requests > 0 &&
            `This leaves out ${countOf(spent.unpriced_requests, "request")} that had no price.`}
        </Meter>
      )}
    </div>
  );
}

interface MeterProps {
  label: string;
  used: number;
  limit: number;
  format: (amount: number) => string;
  children?: ReactNode;
}

function Meter({ label, used, limit, format, children }: MeterProps): ReactNode {
  const percent = Math.round((100 * used) / limit);
  return (
    <div role="group" aria-label={label} className="flex-1 space-y-1.5 rounded-lg border px-3 py-2">
      <p className="flex flex-wrap justify-between gap-x-2 text-xs">
        <span className="text-ink-faint">{label}</span>
        <span className={cn("tabular-nums", used >= limit && "font-medium text-danger")}>
          {format(used)} of {format(limit)} · {formatNumber(percent)}%
        </span>
      </p>
      <div aria-hidden className="h-1.5 overflow-hidden rounded-full bg-muted">
        <div
          className={cn("h-full", used >= limit ? "bg-danger-fill" : "bg-accent")}
          style={{ width: `${Math.min(100, percent)}%` }}
        />
      </div>
      {children && <p className="text-xs text-ink-muted">{children}</p>}
    </div>
  );
}
