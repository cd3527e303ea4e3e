import { expect } from "@playwright/test";
import type pg from "pg";
import type { ExecutionView } from "@/lib/core/execution-views";
import { agent, fields, line, set, start } from "@/test/documents";
import { publish } from "../workloads";
import type { Site } from "./site";

export const COMMON_MESSAGE = "Where is my parcel?";
export const RARE_WORD = "zeppelin";
export const RARE_RUNS = 3;

const COPY_ID = "md5('run' || n)::uuid::text";
const EARLIER = "n * interval '20 seconds'";

/** Copies the rows of one run, numbering the copies `n`. Columns not named keep their values. */
async function copyRows(
  database: pg.Pool,
  table: string,
  changes: Record<string, string>,
  [runId, copies]: [string, number],
): Promise<void> {
  const { rows } = await database.query<{ name: string }>(
    `SELECT attname AS name FROM pg_attribute
     WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''`,
    [table],
  );
  const { rowCount } = await database.query(
    `INSERT INTO ${table} (${rows.map(({ name }) => `"${name}"`).join()})
     SELECT ${rows.map(({ name }) => changes[name] ?? `"${name}"`).join()}
     FROM ${table}, generate_series($2::int, 1, -1) n WHERE root_id = $1`,
    [runId, copies],
  );
  expect(rowCount).toBe(copies);
}

/** Gives the project so many runs of an Agent. The oldest few failed, and hold the rare word. */
export async function seedRuns(site: Site, count: number): Promise<void> {
  const { post, projectId, database } = site;
  await post(`/projects/${projectId}/llm-configs`, { name: "Planner", api: "offline" });
  const workflowId = await publish(
    post,
    projectId,
    line("Order status", [
      start(fields({ message: "string", order: "object" })),
      set("order", { message: "{{ input.message }}", order: "{{ input.order.id }}" }),
      agent(),
    ]),
  );
  const run = (input: object): Promise<ExecutionView> =>
    post(`/workflows/${workflowId}/executions`, { input, wait: true });

  for (let index = 0; index < RARE_RUNS; index++) {
    const { id, status } = await run({ message: `Where is my ${RARE_WORD}?`, order: {} });
    expect(status).toBe("failed");
    await database.query(
      `UPDATE executions SET started_at = started_at - interval '25 days',
                             finished_at = finished_at - interval '25 days' WHERE id = $1`,
      [id],
    );
  }

  const { id, error } = await run({ message: COMMON_MESSAGE, order: { id: "A-17" } });
  expect(error).toBeNull();
  const copies: [string, number] = [id, count - RARE_RUNS - 1];
  const times = { started_at: `started_at - ${EARLIER}`, finished_at: `finished_at - ${EARLIER}` };
  await copyRows(database, "executions", { id: COPY_ID, root_id: COPY_ID, ...times }, copies);
  const owners = { execution_id: COPY_ID, root_id: COPY_ID, lineage: `ARRAY[${COPY_ID}]` };
  await copyRows(database, "usage", { span_id: "span_id || n", ...owners }, copies);
  // Autovacuum would otherwise do this in the middle of a measurement.
  await database.query("VACUUM ANALYZE");
}
