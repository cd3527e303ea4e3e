import type { ExecutionSummary } from "@/lib/core/execution-views";
import type { ReplayRehearsal } from "@/lib/core/rehearsal";
import { SUMMARY_COLUMNS, summarySource } from "@/lib/engine/records/summary";
import { authorizeDebugging } from "@/lib/features/executions/read";
import { runsSeenBy, select } from "@/lib/features/executions/selection";
import type { Actor } from "@/lib/platform/access/actor";
import { database } from "@/lib/platform/db/client";
import type { ReplayOptions, ReplaySummary } from "./views";

const MOST_LISTED = 100;

/** The run's newest replays that the actor may see, newest first. */
export async function listReplays(actor: Actor, executionId: string): Promise<ReplaySummary[]> {
  const { role } = await authorizeDebugging(actor, executionId);
  const rows = await select<ExecutionSummary>(
    (bind) => `
      SELECT ${SUMMARY_COLUMNS} FROM ${summarySource(`(
        SELECT * FROM executions WHERE replay_of = ${bind(executionId)} AND ${runsSeenBy(actor, role)(bind)}
        ORDER BY started_at DESC, id DESC LIMIT ${MOST_LISTED})`)}
      ORDER BY e.started_at DESC, e.id DESC`,
  );
  const replays: ReplaySummary[] = [];
  for (const row of rows) {
    const options = await optionsOf(row.id);
    if (options) replays.push({ ...row, ...options });
  }
  return replays;
}

/** One at a time, as a context holds the reused outputs. SQL cannot open JSON that has a NUL in it. */
async function optionsOf(id: string): Promise<ReplayOptions | null> {
  const { rows } = await database().pool.query<{ context: { rehearsal: ReplayRehearsal } }>(
    "SELECT context FROM executions WHERE id = $1",
    [id],
  );
  if (!rows[0]) return null;
  const { fromNodeId, draft, live } = rows[0].context.rehearsal;
  return { from_node_id: fromNodeId, draft, live };
}
