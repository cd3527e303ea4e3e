import type { TokenUsage } from "@/lib/contract/model";
import type { Ending } from "@/lib/contract/node-context";
import type { QueryConfig } from "pg";
import type { Run } from "./run";

/** JSON columns are held as text, written out once. */
export interface StepRow {
  id: string;
  parentStepId: string | null;
  position: number;
  sequence: number;
  nodeId: string;
  type: string;
  status: string;
  input: string | null;
  output: string | null;
  error: string | null;
  warnings: string;
  branch: string | null;
  source: string | null;
  /** The number of the effect that this process has begun, if any. */
  effect: number | null;
  startedAt: Date;
  finishedAt: Date | null;
}

export interface SpanRow {
  id: string;
  stepId: string;
  /** The ids of the steps above its own, joined by spaces. Its usage counts towards them. */
  stepsAbove: string;
  position: number;
  kind: string;
  name: string;
  status: string;
  purpose: string | null;
  source: string | null;
  childId: string | null;
  data: string;
  spent: (TokenUsage & { offline: boolean }) | undefined;
  startedAt: Date;
  finishedAt: Date | null;
}

export interface Records {
  steps: StepRow[];
  spans: SpanRow[];
  /** An effect or a child has finished since the last write. */
  progressed: boolean;
  /** They are a follow-up's: spans, and the warnings of its one step, for a run that is final. */
  afterwards: boolean;
}

/** A replay does not wake a step. */
const STEP_STATUS = `CASE WHEN excluded.status = 'running' THEN steps.status ELSE excluded.status END`;

// Recovery writes the same records again. A final row is left alone, and so is a start time.
const STATEMENT = `
WITH live AS (
  UPDATE executions SET
    revision = revision + 1, takeovers = CASE WHEN $2 THEN 0 ELSE takeovers END,
    status = coalesce($3, status), output = $4, error = $5, finished_at = $6,
    executor_id = CASE WHEN $3::text IS NULL THEN executor_id END
  WHERE id = $1 AND finished_at IS NULL AND status <> 'waiting' AND wakes = $43
  RETURNING id, root_id, revision
), run AS (
  SELECT * FROM live UNION ALL SELECT id, root_id, revision FROM executions WHERE $39 AND id = $1
), warned AS (
  UPDATE steps SET warnings = ($16::json[])[1] WHERE $39 AND id = ($8::text[])[1]
), step AS (
  INSERT INTO steps (execution_id, revision, effect_by, id, position, node_id, type, status, input, output, error,
                     warnings, branch, effect, started_at, finished_at, parent_step_id, sequence, source)
  SELECT live.id, live.revision, CASE WHEN s.effect IS NOT NULL THEN $7 END, s.*
  FROM live, unnest($8::text[], $9::int[], $10::text[], $11::text[], $12::text[], $13::json[], $14::json[],
                    $15::json[], $16::json[], $17::text[], $18::int[], $19::timestamptz[], $20::timestamptz[],
                    $40::text[], $41::int[], $44::text[])
    AS s(id, position, node_id, type, status, input, output, error, warnings, branch, effect, started_at, finished_at,
         parent_step_id, sequence, source)
  ON CONFLICT (id) DO UPDATE SET
    status = ${STEP_STATUS}, input = coalesce(excluded.input, steps.input), output = excluded.output,
    error = excluded.error, warnings = excluded.warnings, branch = excluded.branch,
    finished_at = excluded.finished_at, source = excluded.source,
    revision = CASE WHEN ${STEP_STATUS} = steps.status THEN steps.revision ELSE excluded.revision END,
    attempts = steps.attempts + coalesce(steps.effect = excluded.effect AND steps.effect_by <> excluded.effect_by, false)::int,
    effect = coalesce(excluded.effect, steps.effect), effect_by = coalesce(excluded.effect_by, steps.effect_by)
  WHERE steps.finished_at IS NULL
), span AS (
  INSERT INTO spans (execution_id, revision, id, step_id, position, kind, name, status, child_id, data, started_at, finished_at, purpose, source)
  SELECT run.id, run.revision, s.*
  FROM run, unnest($21::text[], $22::text[], $23::int[], $24::text[], $25::text[], $26::text[], $27::text[],
                    $28::json[], $29::timestamptz[], $30::timestamptz[], $38::text[], $45::text[]) s
  ON CONFLICT (id) DO UPDATE SET status = excluded.status, data = excluded.data, finished_at = excluded.finished_at,
    child_id = coalesce(excluded.child_id, spans.child_id), source = excluded.source,
    revision = CASE WHEN excluded.status = spans.status THEN spans.revision ELSE excluded.revision END
  WHERE spans.finished_at IS NULL
), spent AS (
  INSERT INTO usage (execution_id, root_id, lineage, span_id, step_id, input_tokens, output_tokens, cost, offline)
  SELECT run.id, run.root_id, $31::text[] || string_to_array(u.above, ' ') || ARRAY[run.id, u.step_id],
         u.span_id, u.step_id, u.input_tokens, u.output_tokens, u.cost, u.offline
  FROM run, unnest($32::text[], $33::text[], $34::int[], $35::int[], $36::float8[], $37::bool[], $42::text[])
    AS u(span_id, step_id, input_tokens, output_tokens, cost, offline, above)
  ON CONFLICT (span_id) DO NOTHING
)
SELECT id FROM run`;

const LARGEST_INT = 2 ** 31 - 1;

function columns<Row>(rows: Row[], keys: (keyof Row)[]): unknown[][] {
  return keys.map((key) => rows.map((row) => row[key]));
}

/**
 * One statement that stores the records and, given one, the run's ending. It returns a row only
 * if the run had neither ended nor been let go: a final status never changes, and only a follow-up adds to it.
 */
export function recordsStatement(
  run: Run,
  executorId: string,
  records: Records,
  ending?: Ending,
): QueryConfig {
  const { steps, spans, progressed, afterwards } = records;
  const count = (tokens: number): number => Math.min(Math.round(tokens), LARGEST_INT);
  const usage = spans.flatMap(({ id, stepId, stepsAbove, spent }) =>
    spent
      ? [
          {
            ...spent,
            id,
            stepId,
            stepsAbove,
            input: count(spent.input_tokens),
            output: count(spent.output_tokens),
          },
        ]
      : [],
  );
  const values = [
    run.id,
    progressed,
    ending?.status,
    ending?.status === "succeeded" ? JSON.stringify(ending.output) : null,
    ending?.error && JSON.stringify(ending.error),
    ending && new Date(),
    executorId,
    ...columns(steps, ["id", "position", "nodeId", "type", "status", "input", "output", "error"]),
    ...columns(steps, ["warnings", "branch", "effect", "startedAt", "finishedAt"]),
    ...columns(spans, ["id", "stepId", "position", "kind", "name", "status", "childId", "data"]),
    ...columns(spans, ["startedAt", "finishedAt"]),
    run.lineage,
    ...columns(usage, ["id", "stepId", "input", "output", "cost", "offline"]),
    ...columns(spans, ["purpose"]),
    afterwards,
    ...columns(steps, ["parentStepId", "sequence"]),
    ...columns(usage, ["stepsAbove"]),
    run.wakes,
    ...columns(steps, ["source"]),
    ...columns(spans, ["source"]),
  ];
  return { name: "write-records", text: STATEMENT, values };
}
