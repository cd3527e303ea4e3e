import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import type { Overview } from "@/lib/features/overview/views";
import { ChartColumns, SeriesName, type ChartProps } from "./chart-columns";
import { Bars, Lines } from "./chart-marks";
import { axisLabel } from "./wording";

const VALUE_TICKS = 3;
const TIME_TICKS = 4;

/** Laid out in percentages, so it fits its card without being measured. */
export function TimeChart({ chart, overview, links }: ChartProps): ReactNode {
  const { title, series, marks } = chart;
  const { buckets } = overview;
  const heights = buckets.map((bucket) => {
    const values = series.map(({ value }) => value(bucket) ?? 0);
    return marks === "bars" ? values.reduce((sum, value) => sum + value) : Math.max(...values);
  });
  const highest = Math.max(...heights);
  const scale = scaleLinear([0, Math.max(highest, chart.leastTop)], [0, 100]).nice(VALUE_TICKS);
  const Marks = marks === "bars" ? Bars : Lines;
  return (
    <>
      <div className="mb-5 flex flex-wrap items-center gap-x-3">
        <h2 className="mr-auto font-medium">{title}</h2>
        {series.length > 1 && series.map((one) => <SeriesName key={one.label} series={one} />)}
      </div>
      {highest === 0 ? (
        <p className="flex h-38 items-center justify-center px-4 text-center text-ink-faint">
          {chart.empty}
        </p>
      ) : (
        <div className="relative mb-6 ml-12 h-32 text-2xs text-ink-faint tabular-nums">
          {scale.ticks(VALUE_TICKS).map((tick) => (
            <div
              key={tick}
              aria-hidden
              className="absolute inset-x-0 border-t"
              style={{ bottom: `${scale(tick)}%` }}
            >
              <span className="absolute -top-2 right-full pr-2 whitespace-nowrap">
                {chart.formatTick(tick)}
              </span>
            </div>
          ))}
          <TimeAxis overview={overview} />
          <Marks series={series} buckets={buckets} scale={scale} />
          <ChartColumns key={buckets.length} chart={chart} overview={overview} links={links} />
        </div>
      )}
    </>
  );
}

function TimeAxis({ overview: { buckets, unit } }: { overview: Overview }): ReactNode {
  const every = Math.ceil(buckets.length / TIME_TICKS);
  return (
    <div aria-hidden className="absolute inset-x-0 top-full mt-2 flex">
      {buckets.map((bucket, index) => (
        <span key={bucket.from} className="flex min-w-0 flex-1 justify-center whitespace-nowrap">
          {index % every === Math.floor(every / 3) && axisLabel(bucket, unit)}
        </span>
      ))}
    </div>
  );
}
