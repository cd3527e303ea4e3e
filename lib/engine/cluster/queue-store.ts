// The queue is the `executions` rows that read `queued`, oldest first.
import { RUN_COLUMNS, toRun, type Run, type RunRow } from "../records/run";
import { query } from "../records/store";

const QUEUED_FOR = "greatest($3::timestamptz - started_at, interval '0')";

// Time on the queue is time waited, so a run begins with the whole of its ceiling.
const CLAIM = `
  WITH next AS MATERIALIZED (
    SELECT id AS next_id FROM executions WHERE status = 'queued' AND NOT held AND deadline_at > $3
    ORDER BY started_at, id LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED
  )
  UPDATE executions SET status = 'running', executor_id = $1,
    deadline_at = deadline_at + make_interval(secs => extract(epoch FROM ${QUEUED_FOR})),
    waited_ms = 1000 * extract(epoch FROM ${QUEUED_FOR})
  FROM next WHERE id = next_id RETURNING ${RUN_COLUMNS}`;

/**
 * Makes the oldest queued runs this process's. Should it die now they are taken over like any, and
 * should the reply be lost they are found as stranded.
 */
export async function claimQueued(processId: string, most: number): Promise<Run[]> {
  const rows = await query<RunRow>(CLAIM, [processId, most, new Date()]);
  return rows.map(toRun).sort((a, b) => a.startedAt - b.startedAt);
}

export async function countQueued(): Promise<number> {
  const [row] = await query<{ length: number }>(
    "SELECT count(*)::int AS length FROM executions WHERE status = 'queued'",
  );
  return row?.length ?? 0;
}

export async function hasQueuedSince(time: Date): Promise<boolean> {
  const text =
    "SELECT FROM executions WHERE status = 'queued' AND NOT held AND started_at < $1 LIMIT 1";
  return (await query(text, [time])).length > 0;
}

export async function isStored(id: string): Promise<boolean> {
  return (await query("SELECT FROM executions WHERE id = $1", [id])).length > 0;
}
