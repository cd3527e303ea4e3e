import { childFailure } from "@/lib/ai/capabilities/child-failure";
import { admitCall, type AdmittedCall } from "@/lib/ai/capabilities/node-call";
import { MINUTE_MS } from "@/lib/core/deadline";
import { failureOf } from "@/lib/core/errors";
import type { NodeContext } from "@/lib/core/node-context";

/** An answer is acted on only once the notice has gone out or failed. */
const TIMEOUT_MS = 5 * MINUTE_MS;

/**
 * Starts the workflow that tells the assignee, and returns only then: a run that is let go first
 * would send the notice after the answer. The task stands whatever becomes of it.
 */
export async function notify(
  workflowKey: string,
  notice: { title: string; assignee: string; url: string },
  context: NodeContext,
): Promise<{ ended: Promise<void> }> {
  const warn = (error: unknown): void => {
    const message = `The assignee may not have been told of the task. ${failureOf(error).message}`;
    context.record.warn({ code: "notify_failed", message });
  };
  const child = await admitCall(context, workflowKey, notice).catch(warn);
  const ended = child ? runNotice(child, context).catch(warn) : Promise.resolve();
  // Nobody awaits it if the run is let go first.
  ended.catch(() => {});
  return { ended };
}

async function runNotice(child: AdmittedCall, { runChild, signal }: NodeContext): Promise<void> {
  const ending = await runChild({ ...child, key: "notify", timeoutMs: TIMEOUT_MS, signal });
  if (ending.status !== "succeeded") throw childFailure(`"${child.pin.workflow_name}"`, ending);
}
