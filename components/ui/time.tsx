"use client";

import type { ReactNode } from "react";
import { cn } from "./cn";
import { formatDuration, formatRelativeTime } from "./format-time";
import { useNow } from "./use-now";

type Moment = string | number | Date;

export function RelativeTime({ time, className }: { time: Moment; className?: string }): ReactNode {
  const now = useNow("slow");
  const date = new Date(time);
  return (
    <time
      dateTime={date.toISOString()}
      title={now === null ? undefined : date.toLocaleString()}
      className={cn("whitespace-nowrap", className)}
    >
      {now === null ? "\u00a0" : formatRelativeTime(date.getTime(), now)}
    </time>
  );
}

interface DurationProps {
  from: Moment;
  /** Null while it is still going: the duration then counts up. */
  to: Moment | null;
  className?: string;
}

export function Duration({ from, to, className }: DurationProps): ReactNode {
  const start = new Date(from).getTime();
  return (
    <span className={cn("whitespace-nowrap tabular-nums", className)}>
      {to === null ? <Elapsed since={start} /> : formatDuration(new Date(to).getTime() - start)}
    </span>
  );
}

function Elapsed({ since }: { since: number }): ReactNode {
  const now = useNow("fast");
  return now === null ? "\u00a0" : formatDuration(now - since);
}
