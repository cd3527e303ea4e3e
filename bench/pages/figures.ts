import { percentile } from "@/bench/percentile";

const ROUNDS = 5;

/** Milliseconds, by what was timed. */
export type Times = Record<string, number>;

export interface Side {
  name: string;
  measure(): Promise<Times>;
}

/** Measures the sides in turn, so that a change in the machine's load meets them alike. */
export async function compare(...sides: Side[]): Promise<void> {
  const results = sides.map((side) => ({ side, rounds: [] as Times[] }));
  for (const side of sides) await side.measure();
  for (let round = 0; round < ROUNDS; round++) {
    for (const { side, rounds } of results) rounds.push(await side.measure());
  }

  for (const figure of Object.keys(results[0]?.rounds[0] ?? {})) {
    console.log(figure);
    let base: number | undefined;
    for (const { side, rounds } of results) {
      const times = rounds.map((round) => round[figure] ?? NaN);
      const median = percentile(times, 0.5);
      const range = `${Math.min(...times).toFixed(1)} to ${Math.max(...times).toFixed(1)}`;
      const ratio = base === undefined ? "" : `, ${(median / base).toFixed(2)} times as long`;
      console.log(`  ${side.name}: ${median.toFixed(1)} ms (${range})${ratio}`);
      base ??= median;
    }
  }
}
