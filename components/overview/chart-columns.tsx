import { type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import type { Overview } from "@/lib/features/overview/views";
import type { ListLinks } from "./list-links";
import type { ChartDefinition, Series } from "./series";
import { bucketLabel } from "./wording";

export interface ChartProps {
  chart: ChartDefinition;
  overview: Overview;
  links: ListLinks;
}

/** A link over each bucket, which names its values. Together they are one stop of the Tab key. */
export function ChartColumns({ chart, overview, links }: ChartProps): ReactNode {
  const { buckets, unit } = overview;
  const { title, series, status = "" } = chart;
  const last = buckets.length - 1;
  const [tabStop, setTabStop] = useState(last);
  const [shown, setShown] = useState<number | null>(null);
  const labels = useMemo(() => buckets.map((one) => bucketLabel(one, unit)), [buckets, unit]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key === "Escape") setShown(null);
    const next = { ArrowLeft: tabStop - 1, ArrowRight: tabStop + 1, Home: 0, End: last }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("a")[next]?.focus();
  }

  return (
    <div
      role="toolbar"
      aria-label={`${title} by ${unit}`}
      className="absolute inset-0 flex"
      onKeyDown={onKeyDown}
      onPointerLeave={() => setShown(null)}
      onBlur={() => setShown(null)}
    >
      {buckets.map((bucket, index) => (
        <Link
          key={bucket.from}
          href={links.runs({ from: bucket.from, to: bucket.to, status })}
          tabIndex={index === tabStop ? 0 : -1}
          aria-label={`${labels[index]}: ${series.map((one) => `${one.label} ${one.text(bucket)}`).join(", ")}`}
          className={cn("relative flex-1 rounded-xs", index === shown && "bg-ink/5")}
          onPointerEnter={() => setShown(index)}
          onFocus={() => {
            setTabStop(index);
            setShown(index);
          }}
        >
          {index === shown && (
            <div
              aria-hidden
              className={cn(
                "pointer-events-none absolute top-0 floating mx-1.5 px-2.5 py-2 text-xs whitespace-nowrap text-ink",
                index > last / 2 ? "right-full" : "left-full",
              )}
            >
              <p className="mb-1 font-medium">{labels[index]}</p>
              {series.map((one) => (
                <p key={one.label} className="flex justify-between gap-4">
                  <SeriesName series={one} />
                  {one.text(bucket)}
                </p>
              ))}
            </div>
          )}
        </Link>
      ))}
    </div>
  );
}

export function SeriesName({ series }: { series: Series }): ReactNode {
  return (
    <span className="flex items-center gap-1.5 text-xs text-ink-muted">
      <span aria-hidden className={cn("size-2 rounded-xs bg-current", series.colour)} />
      {series.label}
    </span>
  );
}
