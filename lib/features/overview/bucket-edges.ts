import {
  type Period,
  PERIOD_SPANS,
  type TimeUnit,
  UNIT_MS,
} from "@/lib/features/executions/periods";

/** Every time zone is a whole number of these from UTC. */
const QUARTER_MS = 15 * UNIT_MS.minute;

/**
 * Where a period's minutes, hours or days begin on the clocks of a time zone, and where the last
 * of them, which holds `now`, ends.
 */
export function bucketEdges(period: Period, timeZone: string, now: number): Date[] {
  const { count, unit } = PERIOD_SPANS[period];
  const startOf = startFinder(unit, timeZone);
  const current = startOf(now);
  const edges = [current, startOf(current + 1.5 * UNIT_MS[unit])];
  for (let edge = current; edges.length <= count;) {
    edge = startOf(edge - 1);
    edges.unshift(edge);
  }
  return edges.map((edge) => new Date(edge));
}

function startFinder(unit: TimeUnit, timeZone: string): (time: number) => number {
  const wholeMinute = (time: number): number => time - (time % UNIT_MS.minute);
  if (unit === "minute") return wholeMinute;
  if (unit === "hour") {
    const minutes = new Intl.DateTimeFormat("en", { timeZone, minute: "numeric" });
    return (time) => wholeMinute(time) - Number(minutes.format(time)) * UNIT_MS.minute;
  }
  const dates = new Intl.DateTimeFormat("en", { timeZone });
  return (time) => startOfDay(time, dates);
}

/** Searched for, because a day may have 23 or 25 hours, and no midnight. */
function startOfDay(time: number, dates: Intl.DateTimeFormat): number {
  const date = dates.format(time);
  let start = time - (time % QUARTER_MS);
  for (let step = 64 * QUARTER_MS; step >= QUARTER_MS; step /= 2) {
    if (dates.format(start - step) === date) start -= step;
  }
  return start;
}
