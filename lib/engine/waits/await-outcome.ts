import { setMaxListeners } from "node:events";
import { StepError } from "@/lib/core/errors";
import { unlessOver } from "../run-over";

/**
 * Waits for a wait's or a child's outcome, until the run is `over`. If the step gives up first, by
 * aborting `signal` with a `StepError`, `withdraw` is called to bring the outcome about.
 */
export function awaitOutcome<Outcome>(
  outcome: Promise<Outcome>,
  { signal, over }: { signal?: AbortSignal; over: AbortSignal },
  withdraw: (reason: StepError) => Promise<unknown>,
): Promise<Outcome> {
  let giveUp = (): void => {};
  const failure = new Promise<never>((_resolve, reject) => {
    // The end of a run ends its waits and children by itself, and parking it must not.
    giveUp = () => {
      if (signal?.reason instanceof StepError && !over.aborted)
        withdraw(signal.reason).catch(reject);
    };
  });
  giveUp();
  // All the children of one step may share its signal.
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener("abort", giveUp);
  return unlessOver(Promise.race([outcome, failure]), over).finally(() =>
    signal?.removeEventListener("abort", giveUp),
  );
}
