"use server";

import { action } from "@/app/action";
import type { ScopeQuery } from "@/components/memory/addresses";
import { forgetMemory } from "@/lib/ai/memory/access";

export const forgetMemoryAction = action(
  (actor, workflowId: string, nodeId: string, scope: ScopeQuery, itemId?: string) =>
    forgetMemory(actor, workflowId, nodeId, scope, itemId),
);
