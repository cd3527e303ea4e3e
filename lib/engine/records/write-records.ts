import type { QueryConfig } from "pg";
import type { TokenUsage } from "@/lib/core/model";
import type { Ending } from "@/lib/core/node-context";
import { payerOf, spendingStatement } from "@/lib/projects/spending/ledger";
import { hasCapsColumn } from "@/lib/projects/spending/reached-cap";
import type { Run } from "./run";
import { NEW_RUN_COLUMNS, type NewRunRow } from "./store";
import type { Bind } from "./store-turn";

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
  fingerprint: string | null;
  /** The number of the effect that this process has begun, if any. */
  effect: number | null;
  /** The row stands for the step's only checkpoint. */
  isCheckpoint?: true;
  startedAt: Date;
  finishedAt: Date | null;
}

export interface SpanRow {
  id: string;
  stepId: string;
  /** The ids of the steps above its own. Its usage counts towards them. */
  stepsAbove: string[];
  position: number;
  kind: string;
  name: string;
  status: string;
  purpose: string | null;
  source: string | null;
  fingerprint: string | null;
  childId: string | null;
  data: string;
  spent: (TokenUsage & { offline: boolean }) | undefined;
  startedAt: Date;
  finishedAt: Date | null;
}

/** A run that has succeeded in memory, and of which nothing is stored yet. */
export interface ComputedRun {
  id: string;
  row: NewRunRow & { output: string; finished_at: Date };
  steps: StepRow[];
}

export interface Records {
  steps: StepRow[];
  spans: SpanRow[];
  children: ComputedRun[];
  /** An effect or a child has finished since the last write. */
  progressed: boolean;
  /** They are a follow-up's: spans, and the warnings of its one step, for a run that is final. */
  isFollowUp: boolean;
}

/**
 * Rows travel as one JSON text. PostgreSQL cannot count them beforehand, as it could an array's
 * items, and so keeps one plan in place of making one for each write.
 */
function recordset(rows: object[], columns: string, bind: Bind): string {
  return `json_to_recordset(${bind(JSON.stringify(rows))}) AS r(${columns})`;
}

const STEP_FIELDS = `id text, "parentStepId" text, position int, sequence int, "nodeId" text, type text, status text,
  input text, output text, error text, warnings text, branch text, source text, effect int,
  "startedAt" timestamptz, "finishedAt" timestamptz, fingerprint text, "isCheckpoint" bool`;
const STEP_COLUMNS = `id, parent_step_id, position, sequence, node_id, type, status, input, output, error, warnings,
  branch, source, effect, started_at, finished_at, fingerprint, is_checkpoint`;
const STEP_VALUES = `r.id, r."parentStepId", r.position, r.sequence, r."nodeId", r.type, r.status, r.input::json,
  r.output::json, r.error::json, r.warnings::json, r.branch, r.source, r.effect, r."startedAt", r."finishedAt", r.fingerprint,
  r."isCheckpoint"`;

/** A replay does not wake a step. */
const STEP_STATUS = `CASE WHEN excluded.status = 'running' THEN steps.status ELSE excluded.status END`;

function runClause(run: Run, { progressed }: Records, bind: Bind, ending?: Ending): string {
  const end =
    ending &&
    `, status = ${bind(ending.status)}, finished_at = ${bind(new Date())}, executor_id = NULL,
    output = ${bind(ending.status === "succeeded" ? JSON.stringify(ending.output) : null)},
    error = ${bind(ending.error && JSON.stringify(ending.error))}`;
  return `run AS (
    UPDATE executions SET revision = revision + 1,
      takeovers = CASE WHEN ${bind(progressed)} THEN 0 ELSE takeovers END ${end ?? ""}
    WHERE id = $1 AND status = 'running' AND wakes = ${bind(run.epoch)}
    RETURNING id, root_id, project_id, revision)`;
}

function followUpClauses([step]: StepRow[], bind: Bind): string {
  return `run AS (SELECT id, root_id, project_id, revision FROM executions WHERE id = $1),
    warned AS (UPDATE steps SET warnings = ${bind(step?.warnings)} WHERE id = ${bind(step?.id)})`;
}

// Recovery writes the same records again. A final row is left alone, and so is a start time.
function stepClause(steps: StepRow[], processId: string | null, bind: Bind): string {
  return `step AS (
    INSERT INTO steps (execution_id, revision, effect_by, ${STEP_COLUMNS})
    SELECT run.id, run.revision, CASE WHEN r.effect IS NOT NULL THEN ${bind(processId)} END, ${STEP_VALUES}
    FROM run, ${recordset(steps, STEP_FIELDS, bind)}
    ON CONFLICT (id) DO UPDATE SET
      status = ${STEP_STATUS}, input = coalesce(excluded.input, steps.input), output = excluded.output,
      error = excluded.error, warnings = excluded.warnings, branch = excluded.branch,
      finished_at = excluded.finished_at, source = excluded.source, fingerprint = excluded.fingerprint,
      revision = CASE WHEN ${STEP_STATUS} = steps.status THEN steps.revision ELSE excluded.revision END,
      is_checkpoint = excluded.is_checkpoint,
      attempts = steps.attempts + coalesce(steps.effect = excluded.effect AND steps.effect_by <> excluded.effect_by, false)::int,
      effect = coalesce(excluded.effect, steps.effect), effect_by = coalesce(excluded.effect_by, steps.effect_by)
    WHERE steps.finished_at IS NULL)`;
}

function spanClause(spans: SpanRow[], bind: Bind): string {
  const fields = `id text, "stepId" text, position int, kind text, name text, status text, "childId" text,
    data text, "startedAt" timestamptz, "finishedAt" timestamptz, purpose text, source text, fingerprint text`;
  return `span AS (
    INSERT INTO spans (execution_id, revision, id, step_id, position, kind, name, status, child_id, data,
                       started_at, finished_at, purpose, source, fingerprint)
    SELECT run.id, run.revision, r.id, r."stepId", r.position, r.kind, r.name, r.status, r."childId", r.data::json,
           r."startedAt", r."finishedAt", r.purpose, r.source, r.fingerprint
    FROM run, ${recordset(spans, fields, bind)}
    ON CONFLICT (id) DO UPDATE SET name = excluded.name, status = excluded.status, data = excluded.data,
      finished_at = excluded.finished_at,
      child_id = coalesce(excluded.child_id, spans.child_id), source = excluded.source, fingerprint = excluded.fingerprint,
      revision = CASE WHEN excluded.status = spans.status THEN spans.revision ELSE excluded.revision END
    WHERE spans.finished_at IS NULL)`;
}

const LARGEST_INT = 2 ** 31 - 1;

function usageClause(run: Run, spans: SpanRow[], bind: Bind): string {
  const count = (tokens = 0): number => Math.min(Math.round(tokens), LARGEST_INT);
  const rows = spans.map(({ id, stepId, stepsAbove, spent }) => ({
    span_id: id,
    step_id: stepId,
    lineage: [...run.lineage, ...stepsAbove, run.id, stepId],
    input_tokens: count(spent?.input_tokens),
    output_tokens: count(spent?.output_tokens),
    cost: spent?.cost,
    offline: spent?.offline,
  }));
  const fields = `span_id text, step_id text, lineage text[], input_tokens int, output_tokens int, cost float8, offline bool`;
  return `spent AS (
    INSERT INTO usage (execution_id, root_id, span_id, step_id, lineage, input_tokens, output_tokens, cost, offline)
    SELECT run.id, run.root_id, r.* FROM run, ${recordset(rows, fields, bind)}
    ON CONFLICT (span_id) DO NOTHING RETURNING cost)`;
}

/** Only usage that is new counts, so recovery charges nobody twice. */
function spendingClause(run: Run, bind: Bind): string {
  return `charged AS (${spendingStatement(payerOf(run), run.ancestors.length + 1, "spent", bind)})`;
}

const COMPUTED = Object.entries({ ...NEW_RUN_COLUMNS, output: "json", finished_at: "timestamptz" });
const COMPUTED_COLUMNS = COMPUTED.map(([name]) => name).join(", ");
const COMPUTED_VALUES = COMPUTED.map(([name, type]) => `r.${name}::${type}`).join(", ");
const COMPUTED_FIELDS = COMPUTED.map(
  ([name, type]) => `${name} ${type === "json" ? "text" : type}`,
).join(", ");

/** `computed` has the rows of those that were not stored before. The others stay as they are. */
export function computedClauses(runs: ComputedRun[], condition: string, bind: Bind): string {
  const rows = runs.map(({ row }) => row);
  const steps = runs.flatMap(({ id, steps }) => steps.map((step) => ({ ...step, run: id })));
  return `computed AS (
    INSERT INTO executions (status, revision, ${COMPUTED_COLUMNS})
    SELECT 'succeeded', 1, ${COMPUTED_VALUES} FROM ${recordset(rows, COMPUTED_FIELDS, bind)} WHERE ${condition}
    ON CONFLICT (id) DO NOTHING RETURNING *
  ), computed_step AS (
    INSERT INTO steps (execution_id, revision, ${STEP_COLUMNS})
    SELECT r.run, 1, ${STEP_VALUES} FROM ${recordset(steps, `run text, ${STEP_FIELDS}`, bind)}
    WHERE r.run IN (SELECT id FROM computed))`;
}

export interface Written {
  id: string;
  /** The ids of the computed children that are new. */
  children?: string[];
  /** Whether its project has a spending cap. It comes with spans, as one precedes each model request. */
  hasCaps?: boolean;
}

/**
 * One statement that stores the records and, given one, the run's ending. It returns a `Written` only
 * if the run is still running in the same epoch: a final status never changes, and only a follow-up adds to it.
 * It has only the clauses that it needs, as even an idle one costs its tables' opening.
 */
export function recordsStatement(
  run: Run,
  processId: string | null,
  records: Records,
  ending?: Ending,
): QueryConfig {
  const { steps, spans, children, isFollowUp } = records;
  const spending = spans.filter((span) => span.spent);
  const values: unknown[] = [run.id];
  const bind: Bind = (value) => `$${values.push(value)}`;
  const clauses = [
    isFollowUp ? followUpClauses(steps, bind) : runClause(run, records, bind, ending),
    !isFollowUp && steps.length > 0 && stepClause(steps, processId, bind),
    spans.length > 0 && spanClause(spans, bind),
    spending.length > 0 && usageClause(run, spending, bind),
    spending.some(({ spent }) => spent?.cost) && spendingClause(run, bind),
    children.length > 0 && computedClauses(children, "EXISTS (SELECT FROM run)", bind),
  ];
  const shape = [isFollowUp, ending, ...clauses].map((part) => (part ? 1 : 0)).join("");
  const columns = [
    "id",
    children.length > 0 && "ARRAY(SELECT id FROM computed) AS children",
    spans.length > 0 && hasCapsColumn("run.project_id"),
  ];
  const text = `WITH ${clauses.filter(Boolean).join(", ")} SELECT ${columns.filter(Boolean).join(", ")} FROM run`;
  return { name: `write-records-${shape}`, text, values };
}
