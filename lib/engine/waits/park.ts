// How steps and runs come to read `waiting`. Only wake.ts undoes it, and both hold the run's lock.
import type { PoolClient } from "pg";
import type { Json } from "@/lib/core/json";
import type { WaitOutcome } from "@/lib/core/wait";
import { query } from "../records/store";
import { inTransaction } from "../records/transaction";
import type { Run } from "../run/run";
import { shelveFollowUps, shelveWorkflows } from "./shelve";

/** All that one step is blocked on. */
export interface Blockers {
  stepId: string;
  waitIds: string[];
  childIds: string[];
}

export interface Situation {
  /** The run has been let go since this copy of it was loaded. */
  isStale: boolean;
  closed: Map<string, WaitOutcome>;
  /** Each wait is open, and each child waiting. */
  isBlocked: boolean;
  /** Of those asked about. */
  waitingSteps: string[];
}

interface SituationRow {
  is_stale: boolean;
  waits: { id: string; status: string; answer: string | null }[];
  children: number;
  steps: string[];
}

const SITUATION = `
  SELECT status = 'waiting' OR wakes <> $2 OR finished_at IS NOT NULL AS is_stale,
    ARRAY(SELECT json_build_object('id', id, 'status', status, 'answer', answer) FROM waits WHERE id = ANY($3)) AS waits,
    (SELECT count(*)::int FROM executions WHERE id = ANY($4) AND status = 'waiting') AS children,
    ARRAY(SELECT id FROM steps WHERE id = ANY($5) AND status = 'waiting') AS steps
  FROM executions WHERE id = $1`;

export async function readSituation(
  run: Run,
  blockers: Blockers | null,
  stepIds: string[],
  client?: PoolClient,
): Promise<Situation> {
  const { waitIds = [], childIds = [] } = blockers ?? {};
  const values = [run.id, run.wakes, waitIds, childIds, stepIds];
  const [row] = client
    ? (await client.query<SituationRow>(SITUATION, values)).rows
    : await query<SituationRow>(SITUATION, values);
  if (!row) return { isStale: true, closed: new Map(), isBlocked: false, waitingSteps: [] };
  const closed = new Map<string, WaitOutcome>();
  for (const { id, status, answer } of row.waits)
    if (status !== "open") closed.set(id, { status, answer: JSON.parse(answer ?? "null") as Json });
  const areOpen = row.waits.length - closed.size === waitIds.length;
  const isBlocked = blockers !== null && areOpen && row.children === childIds.length;
  return { isStale: row.is_stale, closed, isBlocked, waitingSteps: row.steps };
}

export interface Parking {
  blockers: Blockers | null;
  /** The top-level steps in flight. None from a branch, which may not let the run go. */
  going: string[];
  /** Nothing has begun or ended in memory since these were taken. */
  isCurrent: () => boolean;
}

/**
 * Marks a blocked step as waiting and, if all of the run's steps are, lets the run go. Tells which
 * it did.
 */
export function park(
  run: Run,
  { blockers, going, isCurrent }: Parking,
): Promise<"nothing" | "step" | "run"> {
  return inTransaction(async (client) => {
    await client.query("SELECT FROM executions WHERE id = $1 FOR NO KEY UPDATE", [run.id]);
    // A statement of its own, so that it sees whatever the lock waited for.
    const { isStale, isBlocked, waitingSteps } = await readSituation(run, blockers, going, client);
    if (isStale || !isCurrent()) return "nothing";
    const marked = blockers && isBlocked ? await markSteps(client, run.id, blockers.stepId) : [];
    const waiting = new Set([...waitingSteps, ...marked]);
    if (going.length === 0 || !going.every((id) => waiting.has(id)))
      return marked.length > 0 ? "step" : "nothing";
    await client.query(
      `UPDATE executions SET status = 'waiting', waiting_since = $2, executor_id = NULL, takeovers = 0
       WHERE id = $1`,
      [run.id, new Date()],
    );
    await shelveWorkflows(client, [run.id]);
    await shelveFollowUps(client, [run.id]);
    return "run";
  });
}

/** The steps that it runs under have its position, and wait with it. */
async function markSteps(client: PoolClient, runId: string, stepId: string): Promise<string[]> {
  const { rows } = await client.query<{ id: string }>(
    `WITH run AS (UPDATE executions SET revision = revision + 1 WHERE id = $1 RETURNING revision)
     UPDATE steps SET status = 'waiting', revision = run.revision FROM run
     WHERE execution_id = $1 AND status = 'running' AND position = (SELECT position FROM steps WHERE id = $2)
     RETURNING id`,
    [runId, stepId],
  );
  return rows.map((row) => row.id);
}
