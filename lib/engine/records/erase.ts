import { forgetLocalCopy } from "@/lib/files/stored/local-copy";
import { deleteCheckpoints, followUpId } from "../dbos";
import { query } from "./store";

const DAY_MS = 86_400_000;
const ROOTS_FOUND_AT_ONCE = 10_000;
const ROOTS_AT_ONCE = 100;
/** One tree may have thousands. */
const RUNS_AT_ONCE = 500;

// A detached child may outlast its root, and the tree is as old as its last run.
const ENDED_BEFORE = `finished_at < $1 AND NOT EXISTS (
  SELECT FROM executions below
  WHERE below.root_id = executions.id AND coalesce(below.finished_at >= $1, true))`;

export interface Erasure {
  /** Ends a run that is still going. */
  cancel?: (id: string) => Promise<void>;
  /** Files that were uploaded for no user go too, if no other run has had them. */
  withUploads?: boolean;
}

async function idsFrom(text: string, values: unknown[]): Promise<string[]> {
  return (await query<{ id: string }>(text, values)).map(({ id }) => id);
}

async function eraseTreesWhere(rootsWhere: string, values: unknown[]): Promise<void> {
  const text = `SELECT id FROM executions WHERE depth = 1 AND ${rootsWhere} LIMIT ${ROOTS_FOUND_AT_ONCE}`;
  for (;;) {
    const rootIds = await idsFrom(text, values);
    if (rootIds.length === 0) return;
    await eraseTrees(rootIds);
  }
}

/** Deletes whole trees of runs, a few at a time and in the order given. */
export async function eraseTrees(rootIds: string[], erasure: Erasure = {}): Promise<void> {
  for (let from = 0; from < rootIds.length; from += ROOTS_AT_ONCE)
    await eraseSomeTrees(rootIds.slice(from, from + ROOTS_AT_ONCE), erasure);
}

async function eraseSomeTrees(rootIds: string[], { cancel, withUploads }: Erasure): Promise<void> {
  const inTrees = "SELECT id FROM executions WHERE root_id = ANY($1)";
  if (cancel) {
    const going = await idsFrom(`${inTrees} AND finished_at IS NULL ORDER BY depth`, [rootIds]);
    for (const id of going) await cancel(id);
  }
  await eraseFiles(rootIds, withUploads ?? false);
  await query("DELETE FROM recorded_calls WHERE replay_id = ANY($1)", [rootIds]);
  // Its title is the start of a message, which must not outlast the last turn.
  await query(
    `DELETE FROM conversations c
     WHERE id IN (SELECT conversation_id FROM turns WHERE execution_id = ANY($1))
       AND NOT EXISTS (SELECT FROM turns WHERE conversation_id = c.id AND execution_id <> ALL($1))`,
    [rootIds],
  );
  // Roots go last, so that what a crash leaves of a tree is found again.
  const runs = await idsFrom(`${inTrees} ORDER BY depth DESC`, [rootIds]);
  for (let from = 0; from < runs.length; from += RUNS_AT_ONCE)
    await eraseRuns(runs.slice(from, from + RUNS_AT_ONCE), cancel !== undefined);
}

async function eraseRuns(ids: string[], mayBeBusy: boolean): Promise<void> {
  const steps = await query<{ id: string }>("SELECT id FROM steps WHERE execution_id = ANY($1)", [
    ids,
  ]);
  // A DBOS workflow has the id of its execution, or of its step if it ran as a branch.
  const durable = [...ids, ...steps.map((step) => step.id)];
  const workflows = durable.flatMap((id) => [id, followUpId(id)]);
  await deleteCheckpoints(workflows);
  // DBOS refuses checkpoints only once that is done, and keeps one that was written during it.
  if (mayBeBusy) await deleteCheckpoints(workflows);
  await query("DELETE FROM executions WHERE id = ANY($1)", [ids]);
}

/** A file that a run made goes with the last run that it reached. */
async function eraseFiles(rootIds: string[], withUploads: boolean): Promise<void> {
  const erased = await query<{ id: string }>(
    `WITH going AS (SELECT id FROM executions WHERE root_id = ANY($1))
     DELETE FROM files
     WHERE (execution_id IS NOT NULL OR $2 AND user_id IS NULL)
       AND id IN (SELECT file_id FROM run_files JOIN going ON going.id = execution_id
                  UNION SELECT made.id FROM files made JOIN going ON going.id = made.execution_id)
       AND NOT EXISTS (SELECT FROM run_files
                       WHERE file_id = files.id AND execution_id NOT IN (SELECT id FROM going))
     RETURNING id`,
    [rootIds, withUploads],
  );
  for (const { id } of erased) await forgetLocalCopy(id);
}

/** A tree is kept for the shortest time that any of its workflows sets, or else for `usualDays`. */
export async function pruneRuns(usualDays: number | null, now = Date.now()): Promise<void> {
  const ago = (days: number): Date => new Date(now - days * DAY_MS);
  const own = await query<{ workflow_id: string; days: number }>("SELECT * FROM retentions");
  const inTree =
    "id IN (SELECT root_id FROM executions WHERE workflow_id = $2 AND started_at < $1)";
  for (const { workflow_id, days } of own)
    await eraseTreesWhere(`${inTree} AND ${ENDED_BEFORE}`, [ago(days), workflow_id]);
  if (usualDays !== null) await eraseRunsFinishedBefore(ago(usualDays));
}

/** Leaves the trees that have a retention of their own. */
export async function eraseRunsFinishedBefore(time: Date): Promise<void> {
  await eraseTreesWhere(
    `${ENDED_BEFORE} AND NOT EXISTS (
       SELECT FROM executions below JOIN retentions USING (workflow_id) WHERE below.root_id = executions.id)`,
    [time],
  );
  // A step that refers to a roster belongs to a run that began within a day of its last use.
  await query(
    `DELETE FROM rosters r
     WHERE used_at < $1::timestamptz - interval '1 day' AND NOT EXISTS (
       SELECT FROM executions
       WHERE project_id = r.project_id AND depth = 1 AND started_at < r.used_at + interval '1 day')`,
    [time],
  );
  await query(
    `DELETE FROM conversations c
     WHERE updated_at < $1 AND NOT EXISTS (SELECT FROM turns WHERE conversation_id = c.id)`,
    [time],
  );
}

export async function eraseProjectRuns(
  projectId: string,
  cancel: (id: string) => Promise<void>,
): Promise<void> {
  const going = await query<{ id: string }>(
    "SELECT id FROM executions WHERE project_id = $1 AND finished_at IS NULL ORDER BY depth",
    [projectId],
  );
  for (const { id } of going) await cancel(id);
  await eraseTreesWhere("project_id = $1", [projectId]);
}
