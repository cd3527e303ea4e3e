// A firing takes two steps, which any process may do and none holds a lock for. One guarded update
// decides it and moves the due time on. Its run, whose id comes from that time, is then started by
// whoever sees the decision, so a process may die at any point.
import { RequestError } from "@/lib/core/errors";
import { timingOf, triggerDefinition } from "@/lib/core/workflow/triggers";
import { database, prisma } from "@/lib/platform/db/client";
import type { Trigger } from "@/lib/platform/db/generated/client";
import { isHeld } from "@/lib/projects/hold";
import { skipColumns, startTriggeredRun } from "./start-run";
import { nextDue, publishedOf } from "./sync";

const OVERLAP = "The run of an earlier firing had not finished.";

export async function fireSchedules(now = new Date()): Promise<void> {
  const { rows } = await database().pool.query<Pick<Trigger, "workflowId" | "id">>({
    name: "due-schedules",
    text: `SELECT workflow_id AS "workflowId", id FROM triggers
           WHERE due_at <= $1 OR firing_at IS NOT NULL ORDER BY due_at`,
    values: [now],
  });
  if (rows.length === 0 || (await isHeld())) return;
  const failures: unknown[] = [];
  // One that keeps failing must not hold up those behind it.
  for (const key of rows) await advance(key, now).catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

async function advance(key: Pick<Trigger, "workflowId" | "id">, now: Date): Promise<void> {
  const row = await prisma().trigger.findUnique({ where: { workflowId_id: key } });
  const firingAt = row && (row.firingAt ?? (await decide(row, now)));
  if (!firingAt) return;
  const outcome = await start(row, firingAt);
  await prisma().trigger.updateMany({
    where: { ...key, firingAt },
    data: { ...outcome, firingAt: null },
  });
}

/** The time of the firing, if this process won it. All that were missed count as one. */
async function decide(row: Trigger, now: Date): Promise<Date | null> {
  const { workflowId, id, dueAt, published, lastRunId } = row;
  if (!dueAt || dueAt > now) return null;
  const overlaps =
    lastRunId !== null &&
    (await prisma().execution.count({ where: { id: lastRunId, finishedAt: null } })) > 0;
  const { count } = await prisma().trigger.updateMany({
    where: { workflowId, id, dueAt, published, firingAt: null },
    data: {
      dueAt: nextDue(publishedOf(row), now),
      ...(overlaps ? skipColumns(dueAt, OVERLAP) : { firingAt: dueAt }),
    },
  });
  return count === 1 && !overlaps ? dueAt : null;
}

/** What the row should say of the firing. An outage is thrown, and the next round tries again. */
async function start(row: Trigger, firingAt: Date): Promise<Partial<Trigger>> {
  const published = publishedOf(row);
  const trigger = timingOf(published) && published;
  try {
    const run = await startTriggeredRun(row, {
      // With no published trigger, this still finds a run that began before the unpublish.
      type: trigger?.type ?? "schedule",
      name: firingAt.toISOString(),
      headers: {},
      input: async () => {
        if (trigger && row.enabled) return triggerDefinition(trigger.type).input?.(trigger) ?? {};
        const message = "It was switched off or unpublished before its run began.";
        throw new RequestError(409, "trigger_off", message);
      },
    });
    return { lastRunId: run.id };
  } catch (error) {
    if (error instanceof RequestError) return skipColumns(firingAt, error.message);
    throw error;
  }
}
