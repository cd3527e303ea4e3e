// Steps that wait. The steps that one runs under have its position, and wait with it.
import type { PoolClient } from "pg";

/** False if none of the steps at these positions was running. The run must be locked. */
export async function markStepsWaiting(
  client: PoolClient,
  runId: string,
  positions: number[],
): Promise<boolean> {
  const { rowCount } = await client.query(
    `WITH run AS (UPDATE executions SET revision = revision + 1 WHERE id = $1 RETURNING revision)
     UPDATE steps SET status = 'waiting', revision = run.revision FROM run
     WHERE execution_id = $1 AND status = 'running' AND position = ANY($2)`,
    [runId, positions],
  );
  return Boolean(rowCount);
}

/** Their runs must be locked. */
export async function markStepsRunning(client: PoolClient, ids: (string | null)[]): Promise<void> {
  await client.query(
    `WITH blocked AS (SELECT execution_id, position FROM steps WHERE id = ANY($1) AND status = 'waiting'),
     run AS (
       UPDATE executions SET revision = revision + 1 WHERE id IN (SELECT execution_id FROM blocked)
       RETURNING id, revision
     )
     UPDATE steps s SET status = 'running', revision = run.revision
     FROM blocked JOIN run ON run.id = blocked.execution_id
     WHERE s.execution_id = run.id AND s.position = blocked.position AND s.status = 'waiting'`,
    [ids],
  );
}
