// How steps and runs stop reading `waiting`, in the transaction that gives them cause to.
import type { PoolClient } from "pg";
import type { Settlement } from "@/lib/core/wait";
import { inTransaction } from "../records/transaction";
import { resumeFollowUps, shelveWorkflows } from "./shelve";

/** A run, and its step that is blocked on the next link down. */
export interface Link {
  id: string;
  step_id: string | null;
  status: string;
  executor_id: string | null;
}

export interface Woken {
  /** Runs in which a step may go on. */
  stirred: string[];
  /** Those of them that this process must have going. */
  claimed: string[];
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
     SELECT e.id, chain.step_id, e.status, e.executor_id FROM executions e JOIN chain USING (id)
     ORDER BY e.depth FOR NO KEY UPDATE OF e`,
    [runId, stepId],
  );
  return rows;
}

/**
 * A run that was let go becomes this process's, with its deadline moved on. Should the process die
 * before it has launched the run, that is taken over like any other.
 */
export async function wake(client: PoolClient, chain: Link[], executorId: string): Promise<Woken> {
  const { stirred, claimed } = held(chain, executorId);
  const parked = chain.filter((link) => link.status === "waiting").map((link) => link.id);
  if (stirred.length === 0) return { stirred, claimed: [] };
  await client.query(
    `WITH blocked AS (SELECT execution_id, position FROM steps WHERE id = ANY($1) AND status = 'waiting'),
     run AS (
       UPDATE executions SET revision = revision + 1 WHERE id IN (SELECT execution_id FROM blocked)
       RETURNING id, revision
     )
     UPDATE steps s SET status = 'running', revision = run.revision
     FROM blocked JOIN run ON run.id = blocked.execution_id
     WHERE s.execution_id = run.id AND s.position = blocked.position AND s.status = 'waiting'`,
    [chain.map((link) => link.step_id)],
  );
  if (parked.length > 0) {
    const waited = "greatest($3::timestamptz - waiting_since, interval '0')";
    await client.query(
      `UPDATE executions SET status = 'running', executor_id = $2, wakes = wakes + 1, waiting_since = NULL,
         deadline_at = deadline_at + make_interval(secs => extract(epoch FROM ${waited})),
         waited_ms = waited_ms + 1000 * extract(epoch FROM ${waited})
       WHERE id = ANY($1)`,
      [parked, executorId, new Date()],
    );
    // Again, for whatever a process that had not yet heard has begun meanwhile.
    await shelveWorkflows(client, parked);
    await resumeFollowUps(client, parked);
  }
  return { stirred, claimed: [...parked, ...claimed] };
}

/** A run that is already this process's may be so by an earlier go, whose reply was lost. */
function held(chain: Link[], executorId: string): Woken {
  const mine = chain.filter((link) => link.executor_id === executorId);
  return { stirred: chain.map((link) => link.id), claimed: mine.map((link) => link.id) };
}

/** Closes a wait, once, and wakes all that it blocks. One whose time is up can only time out. */
export function closeWait(
  waitId: string,
  { status, answer, fileIds = [] }: Settlement,
  executorId: string,
): Promise<Woken & { isAsAsked: boolean }> {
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
    const woken = closed.rowCount ? await wake(client, chain, executorId) : held(chain, executorId);
    return { ...woken, isAsAsked: closed.rows[0]?.status === status };
  });
}
