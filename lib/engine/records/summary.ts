import type { Spend, UsageView } from "@/lib/core/execution-views";
import { isoTime } from "@/lib/platform/db/iso-time";

/** SQL: the cost of a `usage` row is unknown. The offline planner is free. */
export const IS_UNPRICED = "cost IS NULL AND NOT offline";

/** SQL for the `Spend` of the `usage` rows that pass the filter. */
function sumWhere(filter: string): string {
  return `json_build_object(
    'input_tokens', coalesce(sum(u.input_tokens) FILTER (WHERE ${filter}), 0),
    'output_tokens', coalesce(sum(u.output_tokens) FILTER (WHERE ${filter}), 0),
    'cost', sum(u.cost) FILTER (WHERE ${filter}),
    'unpriced_requests', count(*) FILTER (WHERE ${filter} AND ${IS_UNPRICED}))`;
}

export const TIMES = `${isoTime("started_at")} AS started_at, ${isoTime("finished_at")} AS finished_at`;

export const SPAN_COLUMNS = `id, kind, name, purpose, status, source, child_id, ${TIMES}`;

export const STEP_SOURCE = `source, source IS NOT DISTINCT FROM 'stubbed' AS stubbed`;

/** These two are columns for the execution `e`. */
export const FEEDBACK = `(SELECT json_build_object('rating', rating, 'comment', comment) FROM feedback
                          WHERE execution_id = e.id) AS feedback`;
export const HAS_GAP = `EXISTS (SELECT FROM gap_reports WHERE root_id = e.id OR execution_id = e.id) AS has_gap`;

/** The columns of an `ExecutionSummary`, to be selected from `summarySource`. */
export const SUMMARY_COLUMNS = `
  e.id, e.project_id, e.workflow_id, e.workflow_name, e.version, e.status, e.parent_id,
  e.parent_step_id, e.root_id, e.depth, e.trigger, e.replay_of, e.user_id, e.user_name,
  e.conversation_key AS conversation_id, e.error, spent.usage, spent.offline_planner, ${FEEDBACK}, ${HAS_GAP},
  ${isoTime("e.started_at")} AS started_at, ${isoTime("e.finished_at")} AS finished_at`;

/** The warnings of the execution `e`, as a list for each step that has any. */
export const WARNINGS = `ARRAY(SELECT warnings FROM steps WHERE execution_id = e.id AND warnings::text <> '[]'
                               ORDER BY position, sequence) AS warnings`;

/** Joins each execution `e` of `executions` to what it and the runs below it have spent. */
export function summarySource(executions: string): string {
  return `${executions} e CROSS JOIN LATERAL (
    SELECT json_build_object('own', ${sumWhere("u.execution_id = e.id")}, 'total', ${sumWhere("true")}) AS usage,
           coalesce(bool_or(u.offline), false) AS offline_planner
    FROM usage u WHERE u.root_id = e.root_id AND e.id = ANY(u.lineage)
  ) spent`;
}

/** SQL for the `UsageView` of each step and run, in or below execution $1, that has spent anything. */
export const USAGE_BY_OWNER = `
  SELECT owner.id, json_build_object('own', ${sumWhere("u.step_id = owner.id")}, 'total', ${sumWhere("true")}) AS usage
  FROM usage u CROSS JOIN LATERAL unnest(u.lineage) AS owner(id)
  WHERE u.root_id = (SELECT root_id FROM executions WHERE id = $1) AND $1 = ANY(u.lineage)
  GROUP BY owner.id`;

const NOTHING: Spend = { input_tokens: 0, output_tokens: 0, cost: null, unpriced_requests: 0 };

export const NO_USAGE: UsageView = { own: NOTHING, total: NOTHING };
