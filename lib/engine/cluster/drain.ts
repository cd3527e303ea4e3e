// How a process that is told to stop brings its runs to a point where another can take them.
import { setTimeout as sleep } from "node:timers/promises";
import type { Dbos } from "../dbos";

const LOOK_MS = 25;

/**
 * Runs go on for the first half of the grace. In the second they only finish the effects that they
 * have begun, so that these are checkpointed and need not be repeated.
 */
export async function drainRuns(
  dbos: Pick<Dbos, "holdsSteps" | "stepsInFlight">,
  isIdle: () => boolean,
  graceMs: number,
  hurry: AbortSignal,
): Promise<void> {
  await waitUntil(isIdle, graceMs / 2, hurry);
  dbos.holdsSteps = true;
  await waitUntil(() => dbos.stepsInFlight === 0, graceMs / 2, hurry);
}

async function waitUntil(isDone: () => boolean, mostMs: number, hurry: AbortSignal): Promise<void> {
  const end = Date.now() + mostMs;
  while (!isDone() && !hurry.aborted && Date.now() < end) await sleep(LOOK_MS);
}
