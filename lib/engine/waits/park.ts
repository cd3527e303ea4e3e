// How steps and runs come to read `waiting`. Only wake.ts undoes it, and both hold the run's lock.
import type { PoolClient } from "pg";
import { database } from "@/lib/platform/db/client";
import { inTransaction } from "@/lib/platform/db/transaction";
import type { Run } from "../records/run";
import { markStepsWaiting } from "../records/step-status";

/** What a run's steps are waiting for. */
export interface Blockers {
  waitIds: string[];
  childIds: string[];
}

/** What the database says of them. */
export interface WaitState {
  closed: { id: string; status: string; answer: string | null }[];
  /** The ids of the waits that are open, and of the children that are parked. */
  blocking: string[];
  /** The positions of the steps that read `waiting`. */
  marked: number[];
}

const WAIT_STATE = `
  SELECT ARRAY(SELECT json_build_object('id', id, 'status', status, 'answer', answer) FROM waits
               WHERE id = ANY($2) AND status <> 'open') AS closed,
    ARRAY(SELECT id FROM waits WHERE id = ANY($2) AND status = 'open'
          UNION ALL SELECT id FROM executions WHERE id = ANY($3) AND status = 'waiting') AS blocking,
    ARRAY(SELECT position FROM steps WHERE execution_id = $1 AND status = 'waiting') AS marked`;

export async function readWaitState(
  run: Run,
  { waitIds, childIds }: Blockers,
  client: Pick<PoolClient, "query"> = database().pool,
): Promise<WaitState> {
  const { rows } = await client.query(WAIT_STATE, [run.id, waitIds, childIds]);
  return rows[0] as WaitState;
}

/**
 * Marks the steps that `findBlocked` names as waiting and, if they are all that the run has going,
 * parks the run. Tells which it did. A run that is no longer this process's counts as parked.
 */
export function park(
  run: Run,
  blockers: Blockers,
  findBlocked: (state: WaitState) => { positions: number[]; areAll: boolean },
): Promise<"nothing" | "steps" | "run"> {
  return inTransaction(async (client) => {
    const owned = await client.query(
      "SELECT FROM executions WHERE id = $1 AND status = 'running' AND wakes = $2 FOR NO KEY UPDATE",
      [run.id, run.epoch],
    );
    if (!owned.rowCount) return "run";
    // A statement of its own, so that it sees whatever the lock waited for.
    const { positions, areAll } = findBlocked(await readWaitState(run, blockers, client));
    const hasMarked = positions.length > 0 && (await markStepsWaiting(client, run.id, positions));
    if (!areAll) return hasMarked ? "steps" : "nothing";
    await client.query(
      `UPDATE executions SET status = 'waiting', waiting_since = $2, executor_id = NULL, takeovers = 0
       WHERE id = $1`,
      [run.id, new Date()],
    );
    return "run";
  });
}
