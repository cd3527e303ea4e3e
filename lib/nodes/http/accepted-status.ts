import type { Json } from "@/lib/core/json";

/** The lowest and highest status of `404`, `"4xx"` or `"400-410"`, and null for anything else. */
export function statusRange(entry: Json): [number, number] | null {
  const text = typeof entry === "object" ? "" : String(entry).trim();
  const [, hundreds] = /^([1-5])xx$/i.exec(text) ?? [];
  if (hundreds) return [Number(hundreds) * 100, Number(hundreds) * 100 + 99];
  const [, low, high = low] = /^([1-5]\d\d)(?:-([1-5]\d\d))?$/.exec(text) ?? [];
  return Number(low) <= Number(high) ? [Number(low), Number(high)] : null;
}

export function isAccepted(status: number, accepted: Json[]): boolean {
  const ranges = accepted.map(statusRange);
  return status < 400 || ranges.some((range) => range && range[0] <= status && status <= range[1]);
}
