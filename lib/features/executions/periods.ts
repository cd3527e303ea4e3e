// The spans of time that the run list and the overview offer by name. Browser-safe.
export const PERIODS = ["1h", "24h", "7d", "30d", "90d"] as const;

export type Period = (typeof PERIODS)[number];

export const UNIT_MS = { minute: 60_000, hour: 3_600_000, day: 86_400_000 } as const;

export type TimeUnit = keyof typeof UNIT_MS;

export const PERIOD_SPANS: Record<Period, { count: number; unit: TimeUnit }> = {
  "1h": { count: 60, unit: "minute" },
  "24h": { count: 24, unit: "hour" },
  "7d": { count: 7, unit: "day" },
  "30d": { count: 30, unit: "day" },
  "90d": { count: 90, unit: "day" },
};

export function periodStart(period: Period, now: number): Date {
  const { count, unit } = PERIOD_SPANS[period];
  return new Date(now - count * UNIT_MS[unit]);
}
