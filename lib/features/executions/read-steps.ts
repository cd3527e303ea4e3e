import { withSkippedListed } from "@/lib/ai/capabilities/roster";
import type { SpanView, StepView, UsageView } from "@/lib/core/execution-views";
import type { Json } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import {
  NO_USAGE,
  SPAN_COLUMNS,
  STEP_SOURCE,
  TIMES,
  USAGE_BY_OWNER,
} from "@/lib/engine/records/summary";
import { database } from "@/lib/platform/db/client";

/** Of inputs and outputs in one reply. Past it, only small ones are included. */
const INLINE_BYTES = 32 * MEGABYTE;
const SMALL_BYTES = 10_000;

type StepRow = Omit<StepView, "spans" | "usage">;

/**
 * The steps of a run in the order of its graph, each followed by those under it in the order that
 * they began. Given `stepId`, that one step in full.
 */
export async function readSteps(id: string, stepId: string | null = null): Promise<StepView[]> {
  const { pool } = database();
  // The spans first: once a follow-up's span reads as ended, its warnings and usage are there too.
  const spans = await pool.query<SpanView & { step_id: string }>(
    `SELECT step_id, ${SPAN_COLUMNS} FROM spans
       WHERE execution_id = $1 AND ($2::text IS NULL OR step_id = $2) ORDER BY position`,
    [id, stepId],
  );
  const [steps, spent] = await Promise.all([
    pool.query<StepRow>(
      `SELECT id, parent_step_id, node_id, type, status, error, warnings, branch, ${STEP_SOURCE}, attempts, ${TIMES}, truncated,
              CASE WHEN NOT truncated THEN input END AS input, CASE WHEN NOT truncated THEN output END AS output
       FROM (
         SELECT *, $2::text IS NULL AND size > ${SMALL_BYTES}
                   AND sum(size) OVER (ORDER BY position, sequence) > ${INLINE_BYTES} AS truncated
         FROM steps, LATERAL (
           SELECT coalesce(octet_length(input::text), 0) + coalesce(octet_length(output::text), 0) AS size
         ) sized
         WHERE execution_id = $1 AND ($2::text IS NULL OR id = $2)
       ) s ORDER BY position, sequence`,
      [id, stepId],
    ),
    pool.query<{ id: string; usage: UsageView }>(USAGE_BY_OWNER, [id]),
  ]);
  const usage = new Map(spent.rows.map((row) => [row.id, row.usage]));
  const views = new Map<string, StepView>();
  for (const step of steps.rows) {
    const values = step.truncated
      ? leftOut(`/api/v1/executions/${id}/steps/${step.id}`)
      : { input: await withSkippedListed(step.type, step.input) };
    views.set(step.id, { ...step, ...values, usage: usage.get(step.id) ?? NO_USAGE, spans: [] });
  }
  for (const { step_id, ...span } of spans.rows) views.get(step_id)?.spans.push(span);
  return [...views.values()];
}

function leftOut(address: string): { input: Json; output: Json } {
  const note = `(Too large to list with the rest of this run. It is at ${address})`;
  return { input: note, output: note };
}
