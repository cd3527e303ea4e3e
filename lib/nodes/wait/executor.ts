import { StepError } from "@/lib/core/errors";
import type { NodeContext, NodeExecutor, NodeResult } from "@/lib/core/node-context";
import { pause } from "@/lib/core/pause";
import { describe } from "@/lib/core/workflow/apply-rule";
import { CALLED, callbackAddress, callbackWaitId } from "@/lib/platform/access/callback-address";
import type { WaitConfig } from "./definition";
import { SECONDS_RULE, secondsIn, TIME_RULE, timeIn } from "./time";

export const executor: NodeExecutor<WaitConfig> = {
  async run(config, context) {
    if (config.callback) return awaitCallback(config, context);
    // The wait's row keeps the due time that it was first given, so the clock needs no checkpoint.
    await pause(context, "time", millisecondsLeft(config, context));
    return { output: context.previous };
  },
};

function millisecondsLeft({ seconds, until }: WaitConfig, { scope, record }: NodeContext): number {
  const given = scope.value(until ?? seconds ?? 0);
  const [key, rule] = until ? ["until", TIME_RULE] : ["seconds", SECONDS_RULE];
  record.input({ [key]: given });
  const read = until ? timeIn(given) : secondsIn(given);
  if (read === null)
    throw new StepError("invalid_input", `${key} ${rule}. It is ${describe(given)}.`);
  return until ? read - Date.now() : read * 1000;
}

async function awaitCallback(
  { timeout_seconds = null }: WaitConfig,
  context: NodeContext,
): Promise<NodeResult> {
  const { run, nodeId } = context;
  context.record.input({ url: callbackAddress(run, nodeId), timeout_seconds });
  if (run.rehearsal?.kind === "test") return { output: { body: null } };
  // As if it wrote, so that a replay with no recorded callback is refused and does not wait for ever.
  const call = { name: "callback", writes: true, action: "wait for a callback" };
  return context.call(
    { ...call, fingerprint: ["callback", run.workflowId, nodeId] },
    {
      inParts: async () => {
        const { status, answer } = await context.waitFor({
          key: "callback",
          id: callbackWaitId(run.id, nodeId),
          timeoutMs: timeout_seconds && timeout_seconds * 1000,
        });
        // Only a step that has begun an effect is on record for a replay.
        await context.checkpoint("callback", async () => null);
        if (status === CALLED) return { body: answer };
        throw new StepError(
          "callback_timeout",
          `No callback came within ${timeout_seconds} seconds.`,
        );
      },
    },
  );
}
