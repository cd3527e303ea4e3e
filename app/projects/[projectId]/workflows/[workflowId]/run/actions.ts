"use server";

import { runAction } from "@/app/action";
import { browserTimeZone } from "@/app/time-zone";
import type { ActionResult } from "@/components/api";
import type { ExecutionView } from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import { cancelExecution } from "@/lib/features/executions/read";
import { startExecution } from "@/lib/features/executions/start";

export async function startRunAction(
  workflowId: string,
  input: JsonObject,
): Promise<ActionResult<ExecutionView>> {
  const request = { input, timezone: await browserTimeZone() };
  return runAction((actor) => startExecution(actor, workflowId, request, { trigger: "chat" }));
}

export async function stopRunAction(executionId: string): Promise<ActionResult<ExecutionView>> {
  return runAction((actor) => cancelExecution(actor, executionId));
}
