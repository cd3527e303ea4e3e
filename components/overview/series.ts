import type { Bucket } from "@/lib/features/overview/views";

export interface Series {
  label: string;
  /** A text colour: the marks are drawn in `currentColor`. */
  colour: string;
  value: (bucket: Bucket) => number | null;
  /** The value in words. */
  text: (bucket: Bucket) => string;
}

export interface ChartDefinition {
  title: string;
  /** Bars are stacked, the first series lowest. */
  marks: "bars" | "lines";
  series: Series[];
  formatTick: (value: number) => string;
  /** The least height of the axis, which keeps its ticks from being finer than the values. */
  leastTop: number;
  /** Shown when there is nothing to draw. */
  empty: string;
  /** Narrows the run list that a column leads to. */
  status?: string;
}
