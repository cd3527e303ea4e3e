import { formatDuration } from "@/components/ui/format-time";
import type { TimeUnit } from "@/lib/features/executions/periods";
import type { Bucket } from "@/lib/features/overview/views";

const SHARE = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });
const DAY = { month: "short", day: "numeric" } as const;
const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;

/** A few among many must not read as none. */
export function formatShare(part: number, whole: number): string {
  const share = whole === 0 ? 0 : part / whole;
  return share > 0 && share < 0.001 ? "<0.1%" : SHARE.format(share);
}

export function formatLatency(milliseconds: number | null): string {
  return milliseconds === null ? "–" : formatDuration(milliseconds);
}

export function axisLabel({ from }: Bucket, unit: TimeUnit): string {
  return new Date(from).toLocaleString("en", unit === "day" ? DAY : CLOCK);
}

export function bucketLabel({ from, to }: Bucket, unit: TimeUnit): string {
  if (unit === "day") return new Date(from).toLocaleString("en", { weekday: "short", ...DAY });
  const format = new Intl.DateTimeFormat("en", { ...DAY, ...CLOCK });
  return format.formatRange(new Date(from), new Date(to));
}
