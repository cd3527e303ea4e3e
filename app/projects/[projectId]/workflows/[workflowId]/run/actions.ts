"use server";

import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import type { JsonObject } from "@/lib/contract/json";
import { cancelExecution } from "@/lib/executions/read";
import { startExecution } from "@/lib/executions/start";
import type { ExecutionView } from "@/lib/executions/views";

export async function startRunAction(
  workflowId: string,
  input: JsonObject,
): Promise<ActionResult<ExecutionView>> {
  return runAction((actor) => startExecution(actor, workflowId, { input }, { trigger: "chat" }));
}

export async function stopRunAction(executionId: string): Promise<ActionResult<ExecutionView>> {
  return runAction((actor) => cancelExecution(actor, executionId));
}
