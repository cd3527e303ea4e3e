// What is read of a run for its log line and its trace. No input, output or message leaves the database.
import { database } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";

export interface StoredRecord {
  id: string;
  execution_id: string;
  root_id: string;
  conversation_id: string | null;
  status: string;
  error_code: string | null;
  started_at: Date;
  finished_at: Date;
}

export interface RunRecord extends StoredRecord {
  project_id: string;
  workflow_id: string;
  workflow_name: string;
  version: number | null;
  trigger: string;
  waited_ms: number;
  /** The agent's call that started it, or else the step that did. */
  caller_id: string | null;
}

export interface StepRecord extends StoredRecord {
  parent_step_id: string | null;
  node_id: string;
  type: string;
  attempts: number;
  source: string | null;
}

export interface SpanRecord extends StoredRecord {
  step_id: string;
  kind: string;
  name: string;
  purpose: string | null;
  source: string | null;
  call_id: string | null;
  /** False for a call of a tool that does not exist, whose name the model made up. */
  is_known: boolean;
  model: { connection_name: string; offline: boolean } | null;
  finish_reason: string | null;
  input_tokens: number | null;
  output_tokens: number | null;
  cost: number | null;
}

/** A run that has ended or, with `stepId`, what that step's follow-up has added since. */
export interface Finished {
  executionId: string;
  stepId?: string;
}

const PAGE_SIZE = 500;

/** PostgreSQL stores a NUL or half a surrogate pair in `json`, but cannot then look inside it. */
function readable(column: string): string {
  return String.raw`regexp_replace(${column}::text, '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'g')::json`;
}

const SHARED = `e.id AS execution_id, e.root_id,
  (SELECT conversation_id FROM turns WHERE execution_id = e.root_id) AS conversation_id`;

const RUNS = `
  SELECT e.id, ${SHARED}, e.status, ${readable("e.error")} ->> 'code' AS error_code, e.started_at, e.finished_at,
         e.project_id, e.workflow_id, e.workflow_name, e.version, e.trigger, e.waited_ms,
         coalesce((SELECT id FROM spans WHERE e.trigger = 'agent' AND execution_id = e.parent_id AND child_id = e.id LIMIT 1),
                  e.parent_step_id) AS caller_id
  FROM executions e WHERE e.id = ANY($1) AND e.finished_at IS NOT NULL ORDER BY e.finished_at`;

// The page is cut first, so that only its JSON is parsed.
const STEPS = `
  WITH page AS MATERIALIZED (
    SELECT id FROM steps WHERE execution_id = ANY($2) AND status <> 'skipped' AND finished_at IS NOT NULL
  )
  SELECT s.id, ${SHARED}, s.status, ${readable("s.error")} ->> 'code' AS error_code, s.started_at, s.finished_at,
         s.parent_step_id, s.node_id, s.type, s.attempts, s.source
  FROM (SELECT id FROM page WHERE id > $1 ORDER BY id LIMIT ${PAGE_SIZE}) wanted
  JOIN steps s USING (id) JOIN executions e ON e.id = s.execution_id ORDER BY s.id`;

// A span that ended after both its step and its run is a follow-up's. The records alone decide
// this, so none is sent twice, whether the run or the follow-up is read first.
const SPANS = `
  WITH page AS MATERIALIZED (
    SELECT s.id FROM unnest($2::text[], $3::text[]) finished(execution_id, step_id)
    JOIN executions e ON e.id = finished.execution_id
    JOIN spans s ON s.execution_id = e.id JOIN steps step ON step.id = s.step_id
    WHERE CASE WHEN finished.step_id IS NULL THEN s.finished_at <= greatest(e.finished_at, step.finished_at)
               ELSE s.step_id = finished.step_id AND s.finished_at > greatest(e.finished_at, step.finished_at) END
  )
  SELECT s.id, ${SHARED}, s.status, d.error ->> 'code' AS error_code, s.started_at, s.finished_at,
         s.step_id, s.kind, s.name, s.purpose, s.source, d.call_id, d.model,
         coalesce(d.workflow_id, d.server) IS NOT NULL AS is_known, u.input_tokens, u.output_tokens, u.cost,
         CASE WHEN d.cut THEN 'length' WHEN d.reply -> 'tool_calls' -> 0 IS NOT NULL THEN 'tool_calls'
              WHEN d.reply IS NOT NULL THEN 'stop' END AS finish_reason
  FROM (SELECT id FROM page WHERE id > $1 ORDER BY id LIMIT ${PAGE_SIZE}) wanted
  JOIN spans s USING (id) JOIN executions e ON e.id = s.execution_id LEFT JOIN usage u ON u.span_id = s.id,
  json_to_record(${readable("s.data")})
    AS d(error json, call_id text, model json, workflow_id text, server text, reply json, cut boolean)
  ORDER BY s.id`;

async function read<Row extends object>(text: string, values: unknown[]): Promise<Row[]> {
  return (await throughOutage(() => database().pool.query<Row>(text, values))).rows;
}

async function* pages<Row extends StoredRecord>(
  text: string,
  values: unknown[],
): AsyncGenerator<Row> {
  let after: string | undefined = "";
  while (after !== undefined) {
    const rows: Row[] = await read<Row>(text, [after, ...values]);
    yield* rows;
    after = rows[PAGE_SIZE - 1]?.id;
  }
}

export function readRuns(ids: string[]): Promise<RunRecord[]> {
  return read(RUNS, [ids]);
}

export function readSteps(executionIds: string[]): AsyncGenerator<StepRecord> {
  return pages(STEPS, [executionIds]);
}

export function readSpans(finished: Finished[]): AsyncGenerator<SpanRecord> {
  return pages(SPANS, [finished.map((it) => it.executionId), finished.map((it) => it.stepId)]);
}
