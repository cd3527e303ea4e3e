import { inTransaction } from "@/lib/platform/db/transaction";
import { aboutRun, log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import type { Dbos } from "../dbos";
import { stopped } from "../records/end-run";
import { RUN_COLUMNS, toRun, type RunRow } from "../records/run";
import { query } from "../records/store";
import type { FollowUps } from "../run/follow-up";
import type { Runner } from "../run/runner";
import type { Endings } from "../waits/endings";
import { PROCESS_LOCKS } from "./presence";

const TAKEOVER_LOCK = 0x5342_0002;
const MAX_TAKEOVERS = 5;

// A restart of PostgreSQL frees every lock and stops every heartbeat, so the living get a few
// seconds to come back before either counts against them.
const DEAD_PROCESSES = `
  SELECT id FROM executors
  WHERE id <> $1
    AND (heartbeat_at > pg_postmaster_start_time() OR pg_postmaster_start_time() < now() - $3 * interval '1 ms')
    AND (has_left OR heartbeat_at < now() - $4 * interval '1 ms' OR pg_try_advisory_xact_lock($2, hashtext(id)))
  UNION
  SELECT executor_id FROM executions
  WHERE executor_id IS NOT NULL AND NOT held AND executor_id <> $1 AND executor_id NOT IN (SELECT id FROM executors)`;

// Counted and claimed at once, so that a takeover that is cut short counts nothing twice. Having a child
// going is progress, and a run is not to blame if it was handed over.
// A locked row is left to the next sweep, or a frozen process could hold up all the rest.
const CLAIM = `
  WITH orphan AS MATERIALIZED (
    SELECT id AS orphan_id FROM executions WHERE executor_id = ANY($1) AND NOT held FOR NO KEY UPDATE SKIP LOCKED
  )
  UPDATE executions e SET executor_id = $2, wakes = wakes + 1, takeovers = CASE
    WHEN EXISTS (SELECT FROM executions child
                 WHERE child.parent_id = e.id AND NOT child.detached AND child.finished_at IS NULL) THEN 0
    WHEN executor_id IN (SELECT id FROM executors WHERE has_left) THEN takeovers
    ELSE takeovers + 1 END
  FROM orphan WHERE id = orphan_id RETURNING ${RUN_COLUMNS}, takeovers`;

export interface Survivor {
  processId: string;
  dbos: Dbos;
  runner: Runner;
  endings: Endings;
  followUps: FollowUps;
}

async function findDead(processId: string): Promise<string[]> {
  const { reconnect, death } = settings().intervals;
  const values = [processId, PROCESS_LOCKS, reconnect, death];
  return (await query<{ id: string }>(DEAD_PROCESSES, values)).map((row) => row.id);
}

/** Takes over the runs of dead processes, unless another survivor is already doing so. */
export async function takeOver(survivor: Survivor): Promise<void> {
  const seen = await findDead(survivor.processId);
  if (seen.length === 0) return;
  // A lock for each of the dead, so that a survivor that freezes here holds up no other takeover,
  // its own included. The transaction's idle limit then frees those that it has.
  await inTransaction(async (client) => {
    const { rows } = await client.query<{ id: string }>(
      "SELECT id FROM unnest($2::text[]) id WHERE pg_try_advisory_xact_lock($1, hashtext(id))",
      [TAKEOVER_LOCK, seen],
    );
    // Asked again under the locks: another survivor may have just finished.
    const won = new Set(rows.map((row) => row.id));
    const dead = (await findDead(survivor.processId)).filter((id) => won.has(id));
    if (dead.length > 0) await adopt(survivor, dead);
  });
}

/**
 * Cancels the DBOS workflows of the dead, and of processes that have been forgotten, so that they can
 * keep no further checkpoint. A run's are resumed when it is launched, and follow-ups here.
 */
export async function recoverWorkflows(
  { dbos, followUps }: Survivor,
  dead: string[],
): Promise<void> {
  await dbos.cancelOrphans(async () => {
    const rows = await query<{ id: string }>("SELECT id FROM executors WHERE id <> ALL($1)", [
      dead,
    ]);
    return new Set(rows.map((row) => row.id));
  });
  await followUps.resume();
}

/** Every part may be repeated, and the dead are forgotten last, in case this process dies too. */
async function adopt(survivor: Survivor, dead: string[]): Promise<void> {
  const { processId, runner, endings } = survivor;
  await recoverWorkflows(survivor, dead);
  const orphans = await query<RunRow & { takeovers: number }>(CLAIM, [dead, processId]);
  const message = `The run was taken over ${MAX_TAKEOVERS} times after a crash without making progress.`;
  for (const { takeovers, ...row } of orphans) {
    const run = toRun(row);
    log().info(aboutRun(run), "Took over a run");
    if (takeovers <= MAX_TAKEOVERS) runner.launch(run);
    else await endings.stop(run.id, stopped("failed", "recovery_exhausted", message));
  }
  await query("DELETE FROM executors WHERE id = ANY($1)", [dead]);
  if (orphans.length > 0) log().info(`Took over ${orphans.length} unfinished runs.`);
}
