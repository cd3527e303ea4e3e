import type { ReactNode } from "react";
import { ANY_FAILURE } from "@/components/debugger/list/filters";
import { costLabel } from "@/components/debugger/wording";
import { cn } from "@/components/ui/cn";
import { formatCompact, formatCost, formatNumber } from "@/components/ui/format-number";
import type { Bucket, Overview } from "@/lib/features/overview/views";
import type { ListLinks } from "./list-links";
import type { ChartDefinition, Series } from "./series";
import { TimeChart } from "./time-chart";
import { formatLatency } from "./wording";

const ACCENT = "text-accent";

function counted(label: string, colour: string, value: (bucket: Bucket) => number): Series {
  return { label, colour, value, text: (bucket) => formatNumber(value(bucket)) };
}

function timed(label: string, colour: string, key: "median_ms" | "p95_ms"): Series {
  const value = (bucket: Bucket): number | null => bucket[key];
  return { label, colour, value, text: (bucket) => formatLatency(value(bucket)) };
}

const COUNTS = { marks: "bars", formatTick: formatCompact, leastTop: 3 } as const;

function definitions({ totals }: Overview): ChartDefinition[] {
  return [
    {
      ...COUNTS,
      title: "Runs",
      series: [counted("Runs", ACCENT, ({ runs }) => runs)],
      empty: "No runs.",
    },
    {
      ...COUNTS,
      title: "Failures",
      series: [counted("Failed or timed out", "text-danger-fill", ({ failures }) => failures)],
      empty: "No run failed or timed out.",
      status: ANY_FAILURE,
    },
    {
      title: "Latency",
      marks: "lines",
      series: [
        timed("Median", ACCENT, "median_ms"),
        timed("95th percentile", "text-teal", "p95_ms"),
      ],
      formatTick: (ms) => (ms < 1000 ? `${ms} ms` : `${formatNumber(ms / 1000)} s`),
      leastTop: 3,
      empty: "No run succeeded.",
      status: "succeeded",
    },
    {
      title: "Cost",
      marks: "bars",
      series: [{ label: "Cost", colour: ACCENT, value: ({ cost }) => cost, text: costLabel }],
      formatTick: formatCost,
      leastTop: 0,
      empty:
        totals.unpriced_requests > 0
          ? "The cost is unknown. Give the model connection its prices under Settings."
          : "Nothing was spent.",
    },
    {
      ...COUNTS,
      title: "Tokens",
      series: [
        counted("In", ACCENT, (bucket) => bucket.input_tokens),
        counted("Out", "text-teal", (bucket) => bucket.output_tokens),
      ],
      empty: "No tokens were used.",
    },
  ];
}

export function Charts({ overview, links }: { overview: Overview; links: ListLinks }): ReactNode {
  return (
    <div className="grid gap-3 md:grid-cols-6">
      {definitions(overview).map((chart, index) => (
        <section
          key={chart.title}
          className={cn("min-w-0 card p-4", index < 2 ? "md:col-span-3" : "md:col-span-2")}
        >
          <TimeChart chart={chart} overview={overview} links={links} />
        </section>
      ))}
    </div>
  );
}
