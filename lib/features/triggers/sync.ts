import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@/lib/core/json";
import { firingsAfter } from "@/lib/core/workflow/cron";
import {
  deliveryOf,
  readTriggers,
  timingOf,
  type DocumentTrigger,
} from "@/lib/core/workflow/triggers";
import type { Transaction } from "@/lib/platform/db/client";
import type { Trigger } from "@/lib/platform/db/generated/client";
import { newToken } from "./token";

/** The trigger as the published version has it, if that has it. */
export function publishedOf({ published }: Pick<Trigger, "published">): DocumentTrigger | null {
  return published === null ? null : (JSON.parse(published) as DocumentTrigger);
}

export function nextDue(trigger: DocumentTrigger | null, after: Date): Date | null {
  const timing = timingOf(trigger);
  return (timing && firingsAfter(timing, after, 1)[0]) ?? null;
}

/** Null for a trigger that reads no mailbox. */
export function firstPoll(trigger: DocumentTrigger | null, due?: Date | null): Date | null {
  return trigger?.type === "email" ? (due ?? new Date()) : null;
}

/**
 * Makes the triggers of `document` the published ones. The rows of others stay, so that a rollback
 * finds their addresses and switches as they were. Needs the project's lock.
 */
export async function syncTriggers(
  transaction: Transaction,
  workflowId: string,
  document: JsonObject | null,
): Promise<void> {
  const triggers = readTriggers(document?.triggers);
  await transaction.trigger.updateMany({
    where: { workflowId, id: { notIn: triggers.map(({ id }) => id) } },
    data: { published: null, dueAt: null, pollAt: null },
  });
  for (const trigger of triggers) {
    const key = { workflowId, id: trigger.id };
    const row = await transaction.trigger.findUnique({ where: { workflowId_id: key } });
    // A firing that is due is not lost to a publish that leaves its times alone.
    const keepsTimes = row && isDeepStrictEqual(timingOf(publishedOf(row)), timingOf(trigger));
    const data = {
      published: JSON.stringify(trigger),
      pollAt: row?.enabled === false ? null : firstPoll(trigger, row?.pollAt),
      ...(deliveryOf(trigger) && !row?.token && newToken(workflowId)),
      ...(!keepsTimes && { dueAt: row?.enabled === false ? null : nextDue(trigger, new Date()) }),
    };
    await transaction.trigger.upsert({
      where: { workflowId_id: key },
      create: { ...key, ...data },
      update: data,
    });
  }
}
