export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** The reason of a `stopSignal`. It has the name of the reason that a plain abort gives. */
export class Stopped extends Error {
  override readonly name = "AbortError";

  constructor(readonly by: string) {
    super(`Stopped by ${by}.`);
  }
}

/**
 * Aborts on Ctrl-C, SIGTERM or a closed terminal, in place of ending the process, so that a command
 * can stop what it started. Repeats are ignored: npm passes on a Ctrl-C that has already arrived.
 */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of STOP_SIGNALS) process.on(name, () => controller.abort(new Stopped(name)));
  // With the terminal gone every write fails, which must not cut the clean-up short.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  return controller.signal;
}
