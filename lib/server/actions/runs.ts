"use server";

import type { JsonObject } from "@/lib/core/json";
import { cancelExecution } from "@/lib/features/executions/read";
import { startExecution } from "@/lib/features/executions/start";
import { replayRun } from "@/lib/features/replay/replay";
import { saveAsTest as saveRun, testFromRun } from "@/lib/features/testing/from-run";
import { action, keyedAction, startingAction } from "./action";
import { browserTimeZone } from "./time-zone";

export const startRunAction = startingAction(
  async (actor, idempotencyKey, workflowId: string, input: JsonObject) => {
    const request = { input, timezone: await browserTimeZone() };
    return startExecution(actor, workflowId, request, { trigger: "chat", idempotencyKey });
  },
);

export const stopRunAction = action(async (actor, executionId: string) => {
  await cancelExecution(actor, executionId);
  return null;
});

/** Gives the id of the new run. */
export const replayRunAction = keyedAction(
  async (actor, executionId: string, request: unknown) =>
    (await replayRun(actor, executionId, request)).id,
);

export const proposeTest = action((actor, executionId: string) => testFromRun(actor, executionId));

export const saveAsTest = keyedAction((actor, executionId: string, request: unknown) =>
  saveRun(actor, executionId, request),
);
