// How steps and runs stop reading `waiting`, in the transaction that gives them cause to.
import type { PoolClient } from "pg";
import type { Settlement } from "@/lib/core/wait";
import { inTransaction } from "@/lib/platform/db/transaction";
import { markStepsRunning } from "../records/step-status";

/** A run, and its step that is blocked on the next link down. */
export interface Link {
  id: string;
  step_id: string | null;
}

/** Locks a run and all that wait for it from the top down, as ending a tree does. The run comes last. */
export async function lockChain(
  client: PoolClient,
  runId: string,
  stepId: string | null,
): Promise<Link[]> {
  const { rows } = await client.query<Link>(
    `WITH RECURSIVE chain AS (
       SELECT id, parent_id, parent_step_id, detached, $2::text AS step_id FROM executions WHERE id = $1
       UNION ALL
       SELECT e.id, e.parent_id, e.parent_step_id, e.detached, chain.parent_step_id
       FROM executions e JOIN chain ON e.id = chain.parent_id AND NOT chain.detached
     )
     SELECT e.id, chain.step_id FROM executions e JOIN chain USING (id)
     ORDER BY e.depth FOR NO KEY UPDATE OF e`,
    [runId, stepId],
  );
  return rows;
}

/**
 * The parked runs of a locked chain become this process's, with their deadlines moved on. Should the
 * process die before it has launched them, they are taken over like any other.
 */
export async function wake(client: PoolClient, chain: Link[], processId: string): Promise<void> {
  if (chain.length === 0) return;
  await markStepsRunning(
    client,
    chain.map((link) => link.step_id),
  );
  const waited = "greatest($3::timestamptz - waiting_since, interval '0')";
  await client.query(
    `UPDATE executions SET status = 'running', executor_id = $2, wakes = wakes + 1, waiting_since = NULL,
       deadline_at = deadline_at + make_interval(secs => extract(epoch FROM ${waited})),
       waited_ms = waited_ms + 1000 * extract(epoch FROM ${waited})
     WHERE id = ANY($1) AND status = 'waiting'`,
    [chain.map((link) => link.id), processId, new Date()],
  );
}

/** Closes a wait, once, and wakes all that it blocks. One whose time is up can only time out. */
export function closeWait(
  waitId: string,
  { status, answer, fileIds = [] }: Settlement,
  processId: string,
): Promise<{ runIds: string[]; isAsAsked: boolean }> {
  return inTransaction(async (client) => {
    const { rows } = await client.query<{ execution_id: string; step_id: string }>(
      "SELECT execution_id, step_id FROM waits WHERE id = $1",
      [waitId],
    );
    const [wait] = rows;
    const chain = wait ? await lockChain(client, wait.execution_id, wait.step_id) : [];
    const closed = await client.query<{ status: string }>(
      `WITH wait AS (
         UPDATE waits SET closed_at = $4, status = CASE WHEN due_at <= $4 THEN 'timed_out' ELSE $2 END,
           answer = CASE WHEN due_at <= $4 THEN NULL ELSE $3 END
         WHERE id = $1 AND status = 'open' RETURNING execution_id, status
       ), reached AS (
         INSERT INTO run_files (execution_id, file_id)
         SELECT wait.execution_id, files.id FROM wait, files WHERE files.id = ANY($5) AND wait.status = $2
         ON CONFLICT DO NOTHING
       )
       SELECT status FROM wait`,
      [waitId, status, JSON.stringify(answer), new Date(), fileIds],
    );
    if (closed.rowCount) await wake(client, chain, processId);
    return { runIds: chain.map((link) => link.id), isAsAsked: closed.rows[0]?.status === status };
  });
}
