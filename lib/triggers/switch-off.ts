import { isJsonObject, type JsonObject } from "@/lib/contract/json";
import type { Transaction } from "@/lib/db/client";

/** For an import: each trigger that the workflow has not had before starts switched off. */
export async function switchOffNewTriggers(
  transaction: Transaction,
  workflowId: string,
  { triggers }: JsonObject,
): Promise<void> {
  const ids = (Array.isArray(triggers) ? triggers : []).flatMap((trigger) =>
    isJsonObject(trigger) && typeof trigger.id === "string" ? [trigger.id] : [],
  );
  const data = ids.map((id) => ({ workflowId, id, enabled: false }));
  await transaction.trigger.createMany({ data, skipDuplicates: true });
}
