// DBOS has no state for a workflow that is in no process and on no queue, and no call that joins a
// transaction of ours. These statements on its table of statuses supply both.
import type { PoolClient } from "pg";
import { query } from "../records/store";

export const FOLLOW_UP_SUFFIX = ":follow-up";

const FOLLOW_UPS = `workflow_uuid = ANY(ARRAY(
  SELECT id || '${FOLLOW_UP_SUFFIX}' FROM steps WHERE execution_id = ANY($1)))`;

/**
 * Makes DBOS forget that the runs and their unfinished branches have begun, and keep their
 * checkpoints: starting one again replays it. A copy that is still in memory can keep nothing more.
 */
export async function shelveWorkflows(client: PoolClient, runIds: string[]): Promise<void> {
  await client.query(
    `DELETE FROM dbos.workflow_status WHERE workflow_uuid = ANY($1::text[] || ARRAY(
       SELECT id FROM steps WHERE execution_id = ANY($1) AND finished_at IS NULL))`,
    [runIds],
  );
}

/** A follow-up waits in memory for its run to end, and no replay need start it again. */
export async function shelveFollowUps(client: PoolClient, runIds: string[]): Promise<void> {
  await client.query(
    `UPDATE dbos.workflow_status SET status = 'CANCELLED', owner_xid = NULL, queue_name = NULL
     WHERE status IN ('PENDING', 'ENQUEUED') AND ${FOLLOW_UPS}`,
    [runIds],
  );
}

/** Puts them on the queue that every process serves. */
export async function resumeFollowUps(client: PoolClient, runIds: string[]): Promise<void> {
  await client.query(
    `UPDATE dbos.workflow_status
     SET status = 'ENQUEUED', queue_name = '_dbos_internal_queue', recovery_attempts = 0, started_at_epoch_ms = NULL
     WHERE status = 'CANCELLED' AND ${FOLLOW_UPS}`,
    [runIds],
  );
}

/**
 * Puts what these processes hold, or `only` one of those, on the same queue. One statement, so that
 * it cannot take a workflow from a process that has claimed it meanwhile. One that is locked is left for the next sweep.
 */
export async function requeueWorkflows(executorIds: string[], only?: string): Promise<void> {
  await query(
    `UPDATE dbos.workflow_status
     SET status = 'ENQUEUED', queue_name = '_dbos_internal_queue', recovery_attempts = 0, started_at_epoch_ms = NULL,
       owner_xid = NULL
     WHERE workflow_uuid = ANY(ARRAY(
       SELECT workflow_uuid FROM dbos.workflow_status
       WHERE status = 'PENDING' AND executor_id = ANY($1) AND ($2::text IS NULL OR workflow_uuid = $2)
       FOR NO KEY UPDATE SKIP LOCKED))`,
    [executorIds, only],
  );
}
