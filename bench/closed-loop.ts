export interface Measurement {
  runs: number;
  perSecond: number;
  medianMs: number;
}

/** Each client starts its next piece of work as soon as its last is done. One failure ends them all. */
export async function closedLoop(
  work: () => Promise<void>,
  clients: number,
  seconds: number,
): Promise<Measurement> {
  const times: number[] = [];
  const failures: unknown[] = [];
  const started = performance.now();
  const client = async (): Promise<void> => {
    while (failures.length === 0 && performance.now() - started < seconds * 1000) {
      const before = performance.now();
      await work().catch((error: unknown) => failures.push(error));
      times.push(performance.now() - before);
    }
  };
  await Promise.all(Array.from({ length: clients }, client));
  if (failures.length > 0) throw failures[0];
  const elapsed = (performance.now() - started) / 1000;
  times.sort((a, b) => a - b);
  const runs = times.length;
  return { runs, perSecond: runs / elapsed, medianMs: times[runs >> 1] ?? NaN };
}
