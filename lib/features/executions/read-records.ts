import type { Spend, UsageView } from "@/lib/core/execution-views";
import {
  IS_UNPRICED,
  SPAN_COLUMNS,
  STEP_SOURCE,
  TIMES,
  USAGE_BY_OWNER,
} from "@/lib/engine/records/summary";
import { readItemLists } from "@/lib/nodes/for-each/item-runs";
import { database } from "@/lib/platform/db/client";
import { isoTime } from "@/lib/platform/db/iso-time";
import { hasChanged } from "./trace-cursor";
import type { ChildRecord, SpanRecord, StepRecord, TraceRecords } from "./trace-views";

const FIRST = { steps: 60, spans: 120, children: 60 };

const STEPS = `
  SELECT id, parent_step_id, position, sequence, node_id, type, status, error, warnings, branch, attempts, ${STEP_SOURCE},
         ${TIMES}, coalesce(pg_column_size(input), 0) + coalesce(pg_column_size(output), 0) AS stored_bytes
  FROM (SELECT * FROM steps WHERE execution_id = $1 AND ${hasChanged("steps")}
        ORDER BY position, sequence LIMIT $3) steps
  ORDER BY position, sequence`;

const SPANS = `
  SELECT ${SPAN_COLUMNS}, step_id, position,
         (SELECT json_build_object('input_tokens', input_tokens, 'output_tokens', output_tokens, 'cost', cost,
                                   'unpriced_requests', (${IS_UNPRICED})::int)
          FROM usage WHERE kind = 'model' AND span_id = spans.id) AS usage
  FROM (SELECT * FROM spans WHERE execution_id = $1 AND ${hasChanged("spans")}
        AND ($4::text[] IS NULL OR step_id = ANY($4)) ORDER BY position LIMIT $3) spans
  ORDER BY position`;

const CHILDREN = `
  SELECT id, workflow_id, workflow_name, version, parent_step_id AS step_id, status,
         ${isoTime("started_at")} AS started_at, ${isoTime("finished_at")} AS finished_at
  FROM executions WHERE parent_id = $1 AND ${hasChanged("executions")} LIMIT $3`;

async function select<Row extends object>(text: string, values: unknown[]): Promise<Row[]> {
  return (await database().pool.query<Row>(text, values)).rows;
}

export async function readRecords(id: string, since: string[] | null): Promise<TraceRecords> {
  const [steps, spans, children] = await Promise.all([
    select<StepRecord>(STEPS, [id, since, null]),
    select<SpanRecord>(SPANS, [id, since, null, null]),
    readChildren(id, since, null),
  ]);
  return withUsage(id, { steps, spans, children });
}

export async function readFirstRecords(id: string): Promise<TraceRecords & { isWhole: boolean }> {
  const [steps, children] = await Promise.all([
    select<StepRecord>(STEPS, [id, null, FIRST.steps]),
    readChildren(id, null, FIRST.children),
  ]);
  const hasAllSteps = steps.length < FIRST.steps;
  const owners = hasAllSteps ? null : steps.map((step) => step.id);
  const spans = await select<SpanRecord>(SPANS, [id, null, FIRST.spans, owners]);
  // Children are numbered and counted, so some of them would mislead.
  const hasAllChildren = children.length < FIRST.children;
  const records = await withUsage(id, { steps, spans, children: hasAllChildren ? children : [] });
  return { ...records, isWhole: hasAllSteps && hasAllChildren && spans.length < FIRST.spans };
}

async function readChildren(
  id: string,
  since: string[] | null,
  limit: number | null,
): Promise<ChildRecord[]> {
  const children = await select<ChildRecord>(CHILDREN, [id, since, limit]);
  if (children.length === 0) return [];
  const lists = await readItemLists(id, [...new Set(children.map(({ step_id }) => step_id))]);
  const items = new Map(lists.flatMap(({ indexes }) => [...indexes]));
  return children.map((child) => ({ ...child, item: items.get(child.id) ?? null }));
}

async function withUsage(id: string, records: TraceRecords): Promise<TraceRecords> {
  const rows = await select<{ id: string; usage: UsageView }>(USAGE_BY_OWNER, [id]);
  const spent = new Map(rows.map((row) => [row.id, row.usage]));
  const totalOf = (owner: string): Spend | null => spent.get(owner)?.total ?? null;
  for (const step of records.steps) step.usage = spent.get(step.id) ?? null;
  for (const child of records.children) child.usage = totalOf(child.id);
  return records;
}
