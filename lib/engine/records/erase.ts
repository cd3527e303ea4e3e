import { forgetLocalCopy } from "@/lib/files/stored/local-copy";
import { deleteCheckpoints, followUpId } from "../dbos";
import { query } from "./store";

const ROOTS_AT_ONCE = 100;
/** One tree may have thousands. */
const RUNS_AT_ONCE = 500;

/** Deletes whole trees of runs, a few at a time, until `rootsWhere` finds no more. */
async function eraseTrees(rootsWhere: string, value: unknown): Promise<void> {
  for (;;) {
    const roots = await query<{ id: string }>(
      `SELECT id FROM executions WHERE depth = 1 AND ${rootsWhere} LIMIT ${ROOTS_AT_ONCE}`,
      [value],
    );
    if (roots.length === 0) return;
    const rootIds = roots.map((root) => root.id);
    await eraseFilesMadeByRuns(rootIds);
    await query("DELETE FROM recorded_calls WHERE replay_id = ANY($1)", [rootIds]);
    // Roots go last, so that what a crash leaves of a tree is found again.
    const runs = await query<{ id: string }>(
      "SELECT id FROM executions WHERE root_id = ANY($1) ORDER BY depth DESC",
      [rootIds],
    );
    for (let from = 0; from < runs.length; from += RUNS_AT_ONCE)
      await eraseRuns(runs.slice(from, from + RUNS_AT_ONCE).map((run) => run.id));
  }
}

async function eraseRuns(ids: string[]): Promise<void> {
  const steps = await query<{ id: string }>("SELECT id FROM steps WHERE execution_id = ANY($1)", [
    ids,
  ]);
  // A DBOS workflow has the id of its execution, or of its step if it ran as a branch.
  const durable = [...ids, ...steps.map((step) => step.id)];
  await deleteCheckpoints(durable.flatMap((id) => [id, followUpId(id)]));
  await query("DELETE FROM executions WHERE id = ANY($1)", [ids]);
}

/** A file that a run made goes with the last run that it reached. Uploads stay. */
async function eraseFilesMadeByRuns(rootIds: string[]): Promise<void> {
  const erased = await query<{ id: string }>(
    `WITH going AS (SELECT id FROM executions WHERE root_id = ANY($1))
     DELETE FROM files
     WHERE execution_id IS NOT NULL
       AND id IN (SELECT file_id FROM run_files JOIN going ON going.id = execution_id
                  UNION SELECT made.id FROM files made JOIN going ON going.id = made.execution_id)
       AND NOT EXISTS (SELECT FROM run_files
                       WHERE file_id = files.id AND execution_id NOT IN (SELECT id FROM going))
     RETURNING id`,
    [rootIds],
  );
  for (const { id } of erased) await forgetLocalCopy(id);
}

export async function eraseRunsFinishedBefore(time: Date): Promise<void> {
  // A detached child may outlast its root, and the tree is as old as its last run.
  await eraseTrees(
    `finished_at < $1 AND NOT EXISTS (
       SELECT FROM executions below
       WHERE below.root_id = executions.id AND coalesce(below.finished_at >= $1, true))`,
    time,
  );
  // A step that refers to a roster belongs to a run that began within a day of its last use.
  await query(
    `DELETE FROM rosters r
     WHERE used_at < $1::timestamptz - interval '1 day' AND NOT EXISTS (
       SELECT FROM executions
       WHERE project_id = r.project_id AND depth = 1 AND started_at < r.used_at + interval '1 day')`,
    [time],
  );
  // Its title is the start of a message, which must not outlast the last turn.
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
  await eraseTrees("project_id = $1", projectId);
}
