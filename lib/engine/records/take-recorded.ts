import type { Warning } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { handUpFiles } from "@/lib/files/stored/child-results";
import { database } from "@/lib/platform/db/client";

export interface CallResult {
  output: Json;
  error: Warning | null;
}

interface Wanted {
  replayId: string;
  /** The runs whose calls it takes first. */
  counterparts?: string[];
  fingerprint: string;
  place: string;
  /** The same when the call is looked up again after a crash, so that it takes no second result. */
  taker: string;
}

const SAME = "replay_id = $1 AND fingerprint = $2";

function firstUntaken(condition: string): string {
  return `(SELECT position FROM recorded_calls WHERE ${SAME} AND place = $3 AND taken_by IS NULL
           AND ${condition} ORDER BY position LIMIT 1 FOR UPDATE SKIP LOCKED)`;
}

// Equal calls of one node get the results of their run's counterpart, so that parallel items do not
// swap theirs. Then they get the others in the order that they were made, and any beyond those the
// last again. A node that made none takes another node's.
const TAKE = `
  WITH mine AS (SELECT * FROM recorded_calls WHERE taken_by = $4),
  taken AS (
    UPDATE recorded_calls SET taken_by = $4
    WHERE ${SAME} AND place = $3 AND NOT EXISTS (SELECT FROM mine)
      AND position = coalesce(${firstUntaken("execution_id = ANY($5)")}, ${firstUntaken("true")})
    RETURNING *
  ), chosen AS (
    SELECT 1 AS rank, * FROM mine
    UNION ALL SELECT 2, * FROM taken
    UNION ALL (SELECT 3, * FROM recorded_calls WHERE ${SAME} AND place = $3 ORDER BY position DESC LIMIT 1)
    UNION ALL (SELECT 4, * FROM recorded_calls WHERE ${SAME} ORDER BY place, position LIMIT 1)
    ORDER BY rank LIMIT 1
  )
  SELECT c.execution_id, span.data, step.output, step.error
  FROM chosen c LEFT JOIN spans span ON span.id = c.span_id
  LEFT JOIN steps step ON step.id = c.step_id AND c.span_id IS NULL`;

/** Null if no such call was made. The files in its result reach the run `runId`. */
export async function takeRecorded(
  { replayId, fingerprint, place, taker, counterparts = [] }: Wanted,
  runId: string,
): Promise<CallResult | null> {
  const { rows } = await database().pool.query<
    CallResult & { execution_id: string; data: CallResult | null }
  >(TAKE, [replayId, fingerprint, place, taker, counterparts]);
  const [row] = rows;
  if (!row) return null;
  const { output, error } = row.data ?? row;
  if (error) return { output: null, error: { code: error.code, message: error.message } };
  await handUpFiles(row.execution_id, runId, output);
  return { output, error: null };
}
