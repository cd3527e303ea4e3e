"use server";

import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { cancelExecution } from "@/lib/executions/read";

export async function cancelRunAction(executionId: string): Promise<ActionResult<null>> {
  return runAction(async (actor) => {
    await cancelExecution(actor, executionId);
    return null;
  });
}
