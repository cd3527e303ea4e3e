"use server";

import { action, keyedAction } from "@/app/action";
import { cancelExecution } from "@/lib/features/executions/read";
import { replayRun } from "@/lib/features/replay/replay";

export const cancelRunAction = action(async (actor, executionId: string) => {
  await cancelExecution(actor, executionId);
  return null;
});

/** Gives the id of the new run. */
export const replayRunAction = keyedAction(
  async (actor, executionId: string, request: unknown) =>
    (await replayRun(actor, executionId, request)).id,
);
