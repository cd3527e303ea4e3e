import { line } from "d3-shape";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { Bucket } from "@/lib/features/overview/views";
import type { Series } from "./series";

interface MarksProps {
  series: Series[];
  buckets: Bucket[];
  /** From a value to a percentage of the chart's height. */
  scale: (value: number) => number;
}

export function Bars({ series, buckets, scale }: MarksProps): ReactNode {
  return (
    <div aria-hidden className="absolute inset-0 flex">
      {buckets.map((bucket) => (
        <div key={bucket.from} className="flex flex-1 flex-col-reverse items-center">
          {series.map(({ label, colour, value }) => {
            const height = scale(value(bucket) ?? 0);
            return (
              height > 0 && (
                <div
                  key={label}
                  className={cn("min-h-0.5 w-2/3 max-w-8 bg-current last:rounded-t-xs", colour)}
                  style={{ height: `${height}%` }}
                />
              )
            );
          })}
        </div>
      ))}
    </div>
  );
}

/** A bucket without a value is a gap. A point between two gaps is drawn by its round cap. */
export function Lines({ series, buckets, scale }: MarksProps): ReactNode {
  const path = line<number | null>()
    .defined((value) => value !== null)
    .x((_, index) => ((index + 0.5) / buckets.length) * 100)
    .y((value) => 100 - scale(value ?? 0));
  return (
    <svg
      aria-hidden
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      className="absolute inset-0 size-full overflow-visible fill-none"
    >
      {series
        .toReversed()
        .flatMap(({ label, colour, value }) =>
          (path(buckets.map(value)) ?? "")
            .split(/(?=M)/)
            .map((stretch, index) => (
              <path
                key={`${label} ${index}`}
                d={stretch}
                className={cn("stroke-current", colour)}
                strokeWidth={stretch.includes("L") ? 1.75 : 5}
                strokeLinecap="round"
                strokeLinejoin="round"
                vectorEffect="non-scaling-stroke"
              />
            )),
        )}
    </svg>
  );
}
