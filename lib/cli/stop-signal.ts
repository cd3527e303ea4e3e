/**
 * Aborts on Ctrl-C, SIGTERM or a closed terminal, in place of ending the process, so that a command
 * can stop what it started. Repeats are ignored: npm passes on a Ctrl-C that has already arrived.
 */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort());
  // With the terminal gone every write fails, which must not cut the clean-up short.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  return controller.signal;
}
