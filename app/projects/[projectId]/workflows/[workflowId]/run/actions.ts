"use server";

import { action, startingAction } from "@/app/action";
import type { JsonObject } from "@/lib/core/json";
import { cancelExecution } from "@/lib/features/executions/read";
import { startExecution } from "@/lib/features/executions/start";

export const startRunAction = startingAction(
  (actor, idempotencyKey, workflowId: string, input: JsonObject) =>
    startExecution(actor, workflowId, { input }, { trigger: "chat", idempotencyKey }),
);

export const stopRunAction = action((actor, executionId: string) =>
  cancelExecution(actor, executionId),
);
