import type { ReactNode } from "react";
import { isTimeZone } from "@/lib/core/workflow/cron";

interface FiringListProps {
  firings: (Date | string)[];
  timezone: string;
}

/** The times as the schedule's own zone reads them. */
export function FiringList({ firings, timezone }: FiringListProps): ReactNode {
  const times = firings.map((it) => new Date(it));
  if (times.length === 0 || !isTimeZone(timezone)) return null;
  const format = new Intl.DateTimeFormat("en-GB", {
    timeZone: timezone,
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: times.some((time) => time.getUTCSeconds() > 0) ? "2-digit" : undefined,
    timeZoneName: "short",
  });
  return (
    <div className="flex gap-2 text-xs">
      <span className="w-14 shrink-0 text-ink-faint">Next</span>
      <ol aria-label="Next firings" className="space-y-0.5 text-ink-muted tabular-nums">
        {times.map((time) => (
          <li key={time.getTime()}>{format.format(time)}</li>
        ))}
      </ol>
    </div>
  );
}
