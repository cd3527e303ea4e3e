/** Unwinds a run's copy in memory once the run has ended, been parked or been lost. Never a step's failure. */
export class RunOver extends Error {
  constructor() {
    // One is made at the end of every run, and its stack, which nobody reads, costs more than the rest.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super("The run has already ended.");
    Error.stackTraceLimit = stackTraceLimit;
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
