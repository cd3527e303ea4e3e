import type { RunError } from "@/lib/core/run";
import { database } from "@/lib/platform/db/client";

/** Enough of a child's message to know it again in its parent's, which may cut it. */
const QUOTED_LENGTH = 80;

interface Outcome {
  id: string;
  status: string;
  error: RunError | null;
}

/** The path of the step at which a run's failure began, however far down. */
export async function readCause(run: Outcome): Promise<string | null> {
  if (run.status !== "failed" && run.status !== "timed_out") return null;
  const step = await blamedStep(run);
  if (!step) return null;
  const child = await blamedChild(run.id, step);
  if (!child) return step.id;
  const below = await readCause(child);
  return below ? `${child.id}.${below}` : child.id;
}

/** The one that the run's error names, or that its deadline cut off. A handled failure is no cause. */
async function blamedStep({ id, error }: Outcome): Promise<Outcome | undefined> {
  const { rows } = await database().pool.query<Outcome>(
    `SELECT id, status, error FROM steps
     WHERE execution_id = $1 AND branch IS DISTINCT FROM 'error'
       AND CASE WHEN $2::text IS NULL THEN status = 'timed_out' ELSE node_id = $2 END
     ORDER BY position DESC, sequence DESC LIMIT 1`,
    [id, error?.node_id ?? null],
  );
  return rows[0];
}

/** The one whose error the step passed on. An agent outlives the failure of a call. */
async function blamedChild(runId: string, { id, error }: Outcome): Promise<Outcome | undefined> {
  if (!error) return undefined;
  const { rows } = await database().pool.query<Outcome>(
    `SELECT id, status, error FROM executions
     WHERE parent_id = $1 AND parent_step_id = $2 AND status IN ('failed', 'timed_out')
       AND NOT EXISTS (SELECT FROM spans WHERE execution_id = $1 AND step_id = $2 AND kind = 'model')
     ORDER BY finished_at DESC LIMIT 100`,
    [runId, id],
  );
  return rows.find(
    (child) => child.error && error.message.includes(child.error.message.slice(0, QUOTED_LENGTH)),
  );
}
