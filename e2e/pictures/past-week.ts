import pg from "pg";
import type { Post } from "@/bench/workloads";

const RUNS_BY_DAYS_AGO = [9, 14, 11, 4, 3, 12, 8];
const MESSAGES = [
  "How much leave do I have left?",
  "What is the per-diem for Berlin?",
  "Find the employees in Finance.",
  "How much leave do I have left, and what is the per-diem for Tokyo?",
  "Create a ticket, my laptop will not start.",
];

const BACKDATE = `
  WITH moved AS (
    UPDATE executions SET started_at = started_at - $2::interval, finished_at = finished_at - $2::interval
    WHERE root_id = $1 RETURNING id)
  UPDATE spans SET started_at = started_at - $2::interval, finished_at = finished_at - $2::interval
  WHERE execution_id IN (SELECT id FROM moved)`;

/** Real runs of the front door, moved back in time so that the charts have a week to show. */
export async function fillPastWeek(post: Post, databaseUrl: string): Promise<void> {
  const database = new pg.Pool({ connectionString: databaseUrl });
  try {
    for (const [days, count] of RUNS_BY_DAYS_AGO.entries()) {
      for (let index = 0; index < count; index++) {
        const input = { message: MESSAGES[index % MESSAGES.length] };
        const { id } = await post("/workflows/front-door/executions", { input, wait: true });
        await database.query(BACKDATE, [id, `${days} days`]);
      }
    }
  } finally {
    await database.end();
  }
}
