import { isFinal } from "@/lib/core/run";

const RUNNING_MS = 400;
const WAITING_MS = 3000;

/** How often to read a run that has not ended. A wait for a person may last for days. */
export function pollInterval(status: string | undefined): number {
  return status === "waiting" ? WAITING_MS : RUNNING_MS;
}

interface Followed {
  status: string;
  children: { status: string }[];
}

/** The status of the run or, once that has ended, of a child that outlasts it. */
export function unfinishedStatus(run: Followed): string | undefined {
  return [run, ...run.children].find(({ status }) => !isFinal(status))?.status;
}
