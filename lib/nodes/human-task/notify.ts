import { childFailure } from "@/lib/capabilities/child-failure";
import { admitCall } from "@/lib/capabilities/node-call";
import { MINUTE_MS } from "@/lib/contract/deadline";
import { failureOf } from "@/lib/contract/errors";
import type { NodeContext } from "@/lib/contract/node-context";

/** An answer is acted on only once the notice has gone out or failed. */
const TIMEOUT_MS = 5 * MINUTE_MS;

/** Runs the workflow that tells the assignee. The task stands whatever becomes of it. */
export async function notify(
  workflowKey: string,
  notice: { title: string; assignee: string; url: string },
  context: NodeContext,
): Promise<void> {
  try {
    const child = await admitCall(context, workflowKey, notice);
    const { signal } = context;
    const ending = await context.runChild({
      ...child,
      key: "notify",
      timeoutMs: TIMEOUT_MS,
      signal,
    });
    if (ending.status !== "succeeded") throw childFailure(`"${child.pin.workflow_name}"`, ending);
  } catch (error) {
    const message = `The assignee may not have been told of the task. ${failureOf(error).message}`;
    context.record.warn({ code: "notify_failed", message });
  }
}
