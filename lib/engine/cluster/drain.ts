// How a process that is told to stop brings its runs to a point where another can take them.
import { setTimeout as sleep } from "node:timers/promises";

const LOOK_MS = 25;

let effectsInFlight = 0;
let isHolding = false;

/** For an effect together with its checkpoint. Late in a drain it is left to the next process. */
export async function unlessHeld<Result>(effect: () => Promise<Result>): Promise<Result> {
  if (isHolding) return new Promise(() => {});
  effectsInFlight += 1;
  try {
    return await effect();
  } finally {
    effectsInFlight -= 1;
  }
}

/** For an engine that starts in a process in which one has drained. */
export function allowEffects(): void {
  isHolding = false;
}

/**
 * Runs go on for the first half of the grace. In the second they only finish the effects that they
 * have begun, so that these are checkpointed and need not be repeated.
 */
export async function drainRuns(
  isIdle: () => boolean,
  graceMs: number,
  hurry: AbortSignal,
): Promise<void> {
  await waitUntil(isIdle, graceMs / 2, hurry);
  isHolding = true;
  await waitUntil(() => effectsInFlight === 0, graceMs / 2, hurry);
}

async function waitUntil(isDone: () => boolean, mostMs: number, hurry: AbortSignal): Promise<void> {
  const end = Date.now() + mostMs;
  while (!isDone() && !hurry.aborted && Date.now() < end) await sleep(LOOK_MS);
}
