import type { WaitOutcome, WaitRequest } from "@/lib/core/wait";
import type { Journal } from "../records/journal";
import type { StepRecord } from "../records/step-record";
import { query } from "../records/store";
import { RunOver } from "../run-over";
import type { Activity } from "./activity";
import { awaitOutcome } from "./await-outcome";
import type { Waits } from "./waits";

// The run's row is locked, so a wait is either refused or seen by whoever is ending the run.
const OPEN = `
  WITH run AS (SELECT id FROM executions WHERE id = $2 AND finished_at IS NULL FOR SHARE),
  wait AS (
    INSERT INTO waits (id, execution_id, step_id, due_at) SELECT $1, id, $3, $4 FROM run ON CONFLICT DO NOTHING
  )
  SELECT FROM run`;

/** The wait's row is all that is kept of it, so it takes no checkpoint number. */
export async function waitFor(
  waits: Waits,
  { journal, activity, record }: { journal: Journal; activity: Activity; record: StepRecord },
  { key, id = record.idOf("wait", key), timeoutMs, signal, announce }: WaitRequest,
): Promise<WaitOutcome> {
  const { run } = journal;
  await activity.work(record, async () => {
    record.begin();
    await journal.write();
    const dueAt = timeoutMs === null ? null : new Date(Date.now() + timeoutMs);
    if ((await query(OPEN, [id, run.id, record.id, dueAt])).length === 0) throw new RunOver();
    await announce?.(id);
  });

  return awaitOutcome(activity.outcomeOf(record, id), { signal, over: journal.signal }, () =>
    waits.settle(id, { status: "cancelled", answer: null }),
  );
}
