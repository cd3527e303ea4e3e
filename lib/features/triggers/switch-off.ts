import type { JsonObject } from "@/lib/core/json";
import { triggerIds } from "@/lib/core/workflow/triggers";
import type { Transaction } from "@/lib/platform/db/client";

/** For an import: each trigger that the workflow has not had before starts switched off. */
export async function switchOffNewTriggers(
  transaction: Transaction,
  workflowId: string,
  { triggers }: JsonObject,
): Promise<void> {
  const data = triggerIds(triggers).map((id) => ({ workflowId, id, enabled: false }));
  await transaction.trigger.createMany({ data, skipDuplicates: true });
}
