import { allOf, type Bind, type Condition, select } from "@/lib/executions/selection";
import { FAILURES, type RunFigures, type SpendFigures } from "./views";

/** By the number of the bucket, from 1. The whole period is under null. */
export type ByBucket<Value> = Map<number | null, Value>;

export const COUNT_FAILURES = `count(*) FILTER (WHERE status IN ('${FAILURES.join("', '")}'))::int`;

function bucketOf(edges: Date[], bind: Bind): string {
  return `width_bucket(started_at, ${bind(edges)}::timestamptz[]) AS bucket`;
}

async function byBucket<Value>(write: (bind: Bind) => string): Promise<ByBucket<Value>> {
  const rows = await select<{ bucket: number | null }>(write);
  return new Map(rows.map(({ bucket, ...value }) => [bucket, value as Value]));
}

export function runFigures(runs: Condition[], edges: Date[]): Promise<ByBucket<RunFigures>> {
  const percentile = (share: number): string =>
    `round(percentile_cont(${share}) WITHIN GROUP (ORDER BY latency))`;
  return byBucket(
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
}

/** Each row of `usage` once for every run that it counts towards, which is its `owner`. */
const SPENT_BELOW = `(SELECT usage.*, unnest(lineage) AS owner FROM usage
                      WHERE root_id IN (SELECT root_id FROM runs))`;

const SPENT_BY_ROOT = "(SELECT usage.*, root_id AS owner FROM usage)";

/** What the runs and all below them spent, in the bucket in which each run started. */
export function spendFigures(
  runs: Condition[],
  edges: Date[],
  { onlyRoots }: { onlyRoots: boolean },
): Promise<ByBucket<SpendFigures>> {
  return byBucket(
    (bind) => `
      WITH runs AS (SELECT id, root_id, ${bucketOf(edges, bind)} FROM executions WHERE ${allOf(runs, bind)})
      SELECT bucket, coalesce(sum(input_tokens), 0)::float8 AS input_tokens,
             coalesce(sum(output_tokens), 0)::float8 AS output_tokens, sum(cost) AS cost,
             count(*) FILTER (WHERE cost IS NULL AND NOT offline)::int AS unpriced_requests
      FROM runs JOIN ${onlyRoots ? SPENT_BY_ROOT : SPENT_BELOW} spent ON spent.owner = runs.id
      GROUP BY ROLLUP (bucket)`,
  );
}
