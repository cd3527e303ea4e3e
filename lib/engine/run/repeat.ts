import { StepError } from "@/lib/core/errors";
import type { NodeContext, Scope } from "@/lib/core/node-context";
import { pause } from "@/lib/core/pause";
import { NOT_YET, TRY_SPAN, type FailedTry } from "@/lib/core/tries";
import { describe, holds } from "@/lib/core/workflow/apply-rule";
import type { GraphNode } from "@/lib/core/workflow/graph";
import { takesRight } from "@/lib/core/workflow/rule";

/**
 * Whether the node must run again, which it may once this returns. `scope` holds the output of the
 * attempt that has just ended. That comes from checkpoints, so recovery takes the same way.
 */
export async function awaitRepeat(
  { repeat, definition }: GraphNode,
  attempt: number,
  scope: Scope,
  context: NodeContext,
): Promise<boolean> {
  if (!repeat) return false;
  const { until, every_seconds, max_attempts } = repeat;
  const found = scope.find(until.left) ?? null;
  // A service often leaves a field out until its work is done.
  const isComparable = found !== null || !takesRight(until.op) || until.right === null;
  if (isComparable && holds(until, scope)) return false;

  const message = `${until.left} was ${found === null ? "not there" : describe(found)}.`;
  // A pure node would only give the same again.
  if (attempt >= max_attempts || definition.pure) {
    const summary = `"${context.nodeId}" did not get what it waits for by attempt ${attempt}`;
    throw new StepError("repeat_exhausted", `${summary}: ${message}`);
  }
  const data: FailedTry = { error: { code: NOT_YET, message }, wait_seconds: every_seconds };
  const name = `Attempt ${attempt} of ${max_attempts}`;
  context.record.span({ key: TRY_SPAN, kind: TRY_SPAN, name, status: "succeeded", data });
  await pause(context, "repeat", every_seconds * 1000);
  return true;
}
