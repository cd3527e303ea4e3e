import type { ReactNode } from "react";
import { ANY_FAILURE } from "@/components/debugger/list/filters";
import { costLabel, tokensOf } from "@/components/debugger/wording";
import { countOf, formatCompact, formatNumber } from "@/components/ui/format-number";
import { Link } from "@/components/ui/link";
import type { Figures } from "@/lib/features/overview/views";
import type { ListLinks } from "./list-links";
import { formatLatency, formatShare } from "./wording";

export function Headlines({ totals, links }: { totals: Figures; links: ListLinks }): ReactNode {
  const { runs, failures, cost, unpriced_requests } = totals;
  const headlines = [
    { label: "Runs", value: formatNumber(runs), note: "started in this period" },
    {
      label: "Failures",
      value: formatNumber(failures),
      note: `${formatShare(failures, runs)} of runs`,
      status: ANY_FAILURE,
    },
    {
      label: "Median latency",
      value: formatLatency(totals.median_ms),
      note:
        totals.p95_ms === null ? "no run succeeded" : `95% within ${formatLatency(totals.p95_ms)}`,
      status: "succeeded",
    },
    {
      label: "Cost",
      value: costLabel(totals),
      note:
        unpriced_requests > 0
          ? `${countOf(unpriced_requests, "request")} had no price`
          : `${costLabel({ ...totals, cost: (cost ?? 0) / Math.max(runs, 1) })} a run`,
    },
    {
      label: "Tokens",
      value: formatCompact(tokensOf(totals)),
      note: `${formatCompact(totals.input_tokens)} in · ${formatCompact(totals.output_tokens)} out`,
    },
  ];
  return (
    <ul aria-label="Totals" className="grid grid-cols-2 gap-3 md:grid-cols-5">
      {headlines.map(({ label, value, note, status = "" }) => (
        <li key={label}>
          <Link
            href={links.runs({ status })}
            className="block h-full card px-4 py-3 hover:border-line-strong"
          >
            <p className="text-ink-muted">{label}</p>
            <p className="my-0.5 text-xl font-semibold tracking-tight tabular-nums">{value}</p>
            <p className="text-xs text-ink-faint">{note}</p>
          </Link>
        </li>
      ))}
    </ul>
  );
}
