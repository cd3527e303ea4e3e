/** Unwinds a run's copy in memory once the run has ended, been parked or been lost. Never a step's failure. */
export class RunOver extends Error {
  constructor() {
    super("The run has already ended.");
  }
}

/** Stops waiting for `work` when the run's signal aborts. */
export function unlessOver<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new RunOver());
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}
