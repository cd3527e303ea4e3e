"use server";

import { action, startingAction } from "@/app/action";
import { browserTimeZone } from "@/app/time-zone";
import type { JsonObject } from "@/lib/core/json";
import { cancelExecution } from "@/lib/features/executions/read";
import { startExecution } from "@/lib/features/executions/start";

export const startRunAction = startingAction(
  async (actor, idempotencyKey, workflowId: string, input: JsonObject) => {
    const request = { input, timezone: await browserTimeZone() };
    return startExecution(actor, workflowId, request, { trigger: "chat", idempotencyKey });
  },
);

export const stopRunAction = action((actor, executionId: string) =>
  cancelExecution(actor, executionId),
);
