const RUNNING_MS = 400;
const WAITING_MS = 3000;

/** How often to read a run that has not ended. A wait for a person may last for days. */
export function pollInterval(status: string | undefined): number {
  return status === "waiting" ? WAITING_MS : RUNNING_MS;
}
