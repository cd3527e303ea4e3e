import type { Spend } from "@/lib/core/execution-views";
import { ANONYMOUS_PREFIX, FAILURES } from "@/lib/core/run";
import { IS_UNPRICED } from "@/lib/engine/records/summary";
import { allOf, type Bind, type Condition, select } from "@/lib/features/executions/selection";
import type { RunFigures, UserFigures } from "./views";

/** By the number of the bucket, from 1. The whole period is under null. */
export type ByBucket<Value> = Map<number | null, Value>;

export const COUNT_FAILURES = `count(*) FILTER (WHERE status IN ('${FAILURES.join("', '")}'))::int`;

function bucketOf(edges: Date[], bind: Bind): string {
  return `width_bucket(started_at, ${bind(edges)}::timestamptz[]) AS bucket`;
}

export async function runFigures(runs: Condition[], edges: Date[]): Promise<ByBucket<RunFigures>> {
  const percentile = (share: number): string =>
    `round(percentile_cont(${share}) WITHIN GROUP (ORDER BY latency))`;
  const rows = await select<RunFigures & { bucket: number | null }>(
    (bind) => `
      SELECT bucket, count(*)::int AS runs, ${COUNT_FAILURES} AS failures,
             ${percentile(0.5)} AS median_ms, ${percentile(0.95)} AS p95_ms
      FROM (
        SELECT ${bucketOf(edges, bind)}, status,
               CASE WHEN status = 'succeeded'
                 THEN greatest(0, date_part('epoch', finished_at - started_at) * 1000 - waited_ms)
               END AS latency
        FROM executions WHERE ${allOf(runs, bind)}
      ) runs GROUP BY ROLLUP (bucket)`,
  );
  return new Map(rows.map(({ bucket, ...figures }) => [bucket, figures]));
}

const SPENT = `input_tokens, output_tokens, cost, (${IS_UNPRICED})::int AS unpriced_requests`;

const SUMS = `coalesce(sum(input_tokens), 0)::float8 AS input_tokens,
              coalesce(sum(output_tokens), 0)::float8 AS output_tokens, sum(cost) AS cost,
              coalesce(sum(unpriced_requests), 0)::int AS unpriced_requests`;

/**
 * SQL for what the runs and all below them spent, with some of each run's `columns`. A top-level run
 * owns all the usage of its root. Only a child needs the dearer way, through each row's lineage.
 * That is summed before its join, which the planner would otherwise take for millions of rows.
 */
function spentBy(runs: Condition[], columns: string, bind: Bind): string {
  const counted = `SELECT id, root_id, ${columns} FROM executions WHERE ${allOf(runs, bind)}`;
  return `
    WITH roots AS (${counted} AND depth = 1), children AS NOT MATERIALIZED (${counted} AND depth > 1)
    SELECT roots.*, ${SPENT} FROM roots JOIN usage ON usage.root_id = roots.id
    UNION ALL
    SELECT children.*, input_tokens, output_tokens, cost, unpriced_requests FROM children JOIN (
      SELECT owner, ${SUMS} FROM (
        SELECT ${SPENT}, unnest(lineage) AS owner FROM usage
        WHERE execution_id <> root_id AND root_id IN (SELECT root_id FROM children)
      ) shares GROUP BY owner
    ) below ON below.owner = children.id`;
}

const MOST_USERS = 50;

/**
 * By the bucket in which each run started, and of the users who spent most. Anonymous visitors count
 * as one, and so do the runs of no user.
 */
export async function spendFigures(
  runs: Condition[],
  edges: Date[],
): Promise<{ spend: ByBucket<Spend>; users: UserFigures[] }> {
  type Row = UserFigures & { is_user: boolean; bucket: number | null };
  const rows = await select<Row>((bind) => {
    const isVisitor = `user_kind = 'external' AND starts_with(user_id, ${bind(ANONYMOUS_PREFIX)})`;
    const columns = `${bucketOf(edges, bind)}, user_name,
                     CASE WHEN ${isVisitor} THEN 'anonymous' ELSE user_kind END AS user_kind,
                     CASE WHEN NOT (${isVisitor}) THEN user_id END AS user_id`;
    return `SELECT grouping(user_id) = 0 AS is_user, bucket, user_kind, user_id,
                   max(user_name) AS user_name, ${SUMS}
            FROM (${spentBy(runs, columns, bind)}) spent
            GROUP BY GROUPING SETS ((), (bucket), (user_kind, user_id))
            ORDER BY is_user, cost DESC NULLS LAST, input_tokens DESC, user_id
            LIMIT ${edges.length + MOST_USERS}`;
  });
  const spend: ByBucket<Spend> = new Map();
  const users: UserFigures[] = [];
  for (const { is_user, bucket, user_kind, user_id, user_name, ...spent } of rows) {
    if (is_user) users.push({ user_kind, user_id, user_name, ...spent });
    else spend.set(bucket, spent);
  }
  return { spend, users: users.slice(0, MOST_USERS) };
}
