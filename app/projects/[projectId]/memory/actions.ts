"use server";

import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import type { ScopeQuery } from "@/components/memory/addresses";
import { forgetMemory } from "@/lib/ai/memory/access";

export async function forgetMemoryAction(
  workflowId: string,
  nodeId: string,
  scope: ScopeQuery,
  itemId?: string,
): Promise<ActionResult<null>> {
  return runAction(async (actor) => {
    await forgetMemory(actor, workflowId, nodeId, scope, itemId);
    return null;
  });
}
