"use server";

import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import type { ExecutionView } from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import { cancelExecution } from "@/lib/features/executions/read";
import { startExecution } from "@/lib/features/executions/start";

export async function startRunAction(
  workflowId: string,
  input: JsonObject,
): Promise<ActionResult<ExecutionView>> {
  return runAction((actor) => startExecution(actor, workflowId, { input }, { trigger: "chat" }));
}

export async function stopRunAction(executionId: string): Promise<ActionResult<ExecutionView>> {
  return runAction((actor) => cancelExecution(actor, executionId));
}
