"use server";

import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { cancelExecution } from "@/lib/features/executions/read";
import { replayRun } from "@/lib/features/replay/replay";

export async function cancelRunAction(executionId: string): Promise<ActionResult<null>> {
  return runAction(async (actor) => {
    await cancelExecution(actor, executionId);
    return null;
  });
}

/** Gives the id of the new run. */
export async function replayRunAction(
  executionId: string,
  request: unknown,
): Promise<ActionResult<string>> {
  return runAction(async (actor) => (await replayRun(actor, executionId, request)).id);
}
