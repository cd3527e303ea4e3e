const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const SMALL_COST = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const LARGE_COST = new Intl.NumberFormat("en", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});

export function formatNumber(value: number): string {
  return value.toLocaleString("en");
}

export function countOf(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatCompact(value: number): string {
  return COMPACT.format(value);
}

/** One request often costs a fraction of a cent, which must not read as nothing. */
export function formatCost(cost: number): string {
  return `$${(cost > 0 && cost < 0.1 ? SMALL_COST : LARGE_COST).format(cost)}`;
}
