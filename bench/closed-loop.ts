export interface Measurement {
  perSecond: number;
  medianMs: number;
}

/** Each client starts its next piece of work as soon as its last is done. */
export async function closedLoop(
  work: () => Promise<void>,
  clients: number,
  seconds: number,
): Promise<Measurement> {
  const times: number[] = [];
  const started = performance.now();
  const client = async (): Promise<void> => {
    while (performance.now() - started < seconds * 1000) {
      const before = performance.now();
      await work();
      times.push(performance.now() - before);
    }
  };
  await Promise.all(Array.from({ length: clients }, client));
  const elapsed = (performance.now() - started) / 1000;
  times.sort((a, b) => a - b);
  return { perSecond: times.length / elapsed, medianMs: times[times.length >> 1] ?? NaN };
}
