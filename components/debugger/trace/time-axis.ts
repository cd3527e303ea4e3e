const MOST_TICKS = 3;

const UNITS = [
  { name: "ms", size: 1, steps: [1, 2, 5, 10, 20, 50, 100, 200] },
  { name: "s", size: 1000, steps: [0.5, 1, 2, 5, 10, 20, 30] },
  { name: "min", size: 60_000, steps: [1, 2, 5, 10, 20, 30] },
  { name: "h", size: 3_600_000, steps: [1, 2, 4, 6, 12] },
  { name: "d", size: 86_400_000, steps: [1, 2, 5, 10, 20, 50, 100, 200, 500] },
];

export interface Tick {
  percent: number;
  label: string;
}

/** A few round times within a length, in milliseconds. */
export function ticksOf(length: number): Tick[] {
  for (const { name, size, steps } of UNITS) {
    const step = steps.find((it) => length / (it * size) <= MOST_TICKS + 0.5);
    if (step === undefined) continue;
    return Array.from({ length: Math.floor(length / (step * size)) }, (_, index) => {
      const value = (index + 1) * step;
      return { percent: (100 * value * size) / length, label: `${value} ${name}` };
    });
  }
  return [];
}
