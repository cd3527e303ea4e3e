import type { PoolClient, QueryConfig } from "pg";
import { MINUTE_MS } from "@/lib/core/deadline";
import type { Ending } from "@/lib/core/node-context";
import { FAILURES } from "@/lib/core/run";
import type { Run } from "./run";

const PARENT_ENDED = cancelled("The run that started this one has ended.");
const LAST_REVISION = 2 ** 31 - 1;

const END_RUNS = `UPDATE executions SET status = $2, error = $3, finished_at = $4, executor_id = NULL`;

// Drafts, tests and replays fail in front of whoever tries them. A handler's own failure would loop.
const NOTE_FAILURE = `
  INSERT INTO unreported_failures (execution_id, project_id)
  SELECT e.id, e.project_id FROM executions e JOIN failure_handlers h USING (project_id)
  WHERE e.id = $1 AND e.status = ANY($2) AND e.depth = 1 AND e.version IS NOT NULL
    AND e.trigger NOT IN ('test', 'evaluation', 'replay', 'failure') AND e.workflow_id <> h.workflow_id
  FOR KEY SHARE OF h`;

// What a Store's `filter_new` has passed is new again, also below a child that succeeded.
const FORGET_SEEN = `
  WITH RECURSIVE tree AS (
    SELECT $1::text AS id
    UNION ALL SELECT e.id FROM executions e JOIN tree ON e.parent_id = tree.id AND NOT e.detached
  )
  DELETE FROM seen_items WHERE execution_id = ANY(ARRAY(SELECT id FROM tree))`;

export function stopped(
  status: "cancelled" | "timed_out" | "failed",
  code: string,
  message: string,
): Ending {
  return { status, output: null, error: { code, message, node_id: null } };
}

export function cancelled(message: string): Ending {
  return stopped("cancelled", "cancelled", message);
}

export function timedOut({ startedAt, deadline, waitedMs }: Run, isQueued = false): Ending {
  const minutes = Number(((deadline - startedAt - waitedMs) / MINUTE_MS).toFixed(3));
  const message = isQueued
    ? `The run was queued for ${minutes} minutes, and no process had room for it.`
    : `The run did not finish within its ${minutes} minutes.`;
  return stopped("timed_out", "timed_out", message);
}

/** The statement that ends a run from outside, with no records of its own. */
export function endingStatement(id: string, { status, error }: Ending): QueryConfig {
  return {
    text: `${END_RUNS} WHERE id = $1 AND finished_at IS NULL RETURNING id`,
    values: [id, status, JSON.stringify(error), new Date()],
  };
}

/**
 * Runs a statement that ends a run and, in the same transaction, cancels every step, wait and run still
 * going below it, detached ones aside. Gives the ids of the runs that it ended: none if the first was already final.
 */
export async function endTree(
  client: PoolClient,
  statement: QueryConfig,
  { status }: Ending,
): Promise<string[]> {
  const ended: string[] = [];
  let level = await idsFrom(client, statement);
  let stepStatus = status === "timed_out" ? status : "cancelled";
  // A statement for each level, so that each sees the children that its parents' locks waited for.
  while (level.length > 0) {
    for (const id of level) ended.push(id);
    await closeRecords(client, level, stepStatus);
    stepStatus = "cancelled";
    level = await idsFrom(client, {
      text: `${END_RUNS} WHERE parent_id = ANY($1) AND NOT detached AND finished_at IS NULL RETURNING id`,
      values: [level, "cancelled", JSON.stringify(PARENT_ENDED.error), new Date()],
    });
  }
  if (ended.length === 0) return ended;
  await client.query(NOTE_FAILURE, [ended[0], FAILURES]);
  await client.query(FORGET_SEEN, [ended[0]]);
  return ended;
}

// A run that has ended may still have a detached child that is going, so this looks below those too.
const DETACHED_BELOW = `
  WITH RECURSIVE below AS (
    SELECT id, depth, detached, finished_at FROM executions WHERE parent_id = $1
    UNION ALL
    SELECT e.id, e.depth, e.detached, e.finished_at FROM executions e JOIN below ON e.parent_id = below.id
  )
  SELECT id FROM below WHERE detached AND finished_at IS NULL ORDER BY depth, id`;

/** Ends the detached runs at any depth below a run, with all below them, and gives their ids. */
export async function endDetached(
  client: PoolClient,
  id: string,
  ending: Ending,
): Promise<string[]> {
  const ended: string[][] = [];
  for (;;) {
    // Asked again each time, for one that was started while its parent was being ended.
    const going = await idsFrom(client, { text: DETACHED_BELOW, values: [id] });
    if (going.length === 0) return ended.flat();
    for (const child of going)
      ended.push(await endTree(client, endingStatement(child, ending), ending));
  }
}

async function idsFrom(client: PoolClient, statement: QueryConfig): Promise<string[]> {
  return (await client.query<{ id: string }>(statement)).rows.map((row) => row.id);
}

/** They get a revision after that of any write, as their events are the last. */
async function closeRecords(
  client: PoolClient,
  executionIds: string[],
  status: string,
): Promise<void> {
  await client.query(
    `WITH step AS (
       UPDATE steps SET status = $2, finished_at = $3, revision = ${LAST_REVISION}
       WHERE execution_id = ANY($1) AND finished_at IS NULL RETURNING id
     ), wait AS (
       UPDATE waits SET status = 'cancelled', closed_at = $3 WHERE execution_id = ANY($1) AND status = 'open'
     )
     UPDATE spans SET finished_at = $3, revision = ${LAST_REVISION}, status = coalesce(
       (SELECT status FROM executions child WHERE child.id = spans.child_id AND child.finished_at IS NOT NULL),
       'cancelled')
     WHERE execution_id = ANY($1) AND finished_at IS NULL AND step_id IN (SELECT id FROM step)`,
    [executionIds, status, new Date()],
  );
}
