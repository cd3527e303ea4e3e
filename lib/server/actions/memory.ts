"use server";

import { forgetMemory } from "@/lib/ai/memory/access";
import { action } from "./action";

/** Without an `itemId`, it deletes the whole of that memory. */
export const forgetMemoryAction = action(
  (actor, workflowId: string, nodeId: string, scope: unknown, itemId?: string) =>
    forgetMemory(actor, workflowId, nodeId, scope, itemId),
);
