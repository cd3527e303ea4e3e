import { afterAll, beforeAll, expect, it } from "vitest";
import { createTestDatabase } from "@/test/database";
import { startRelay } from "@/test/database-relay";
import { isPassingFault } from "./outage";
import { createPool, setSilenceLimit } from "./watched-client";

let database, relay, pool;

beforeAll(async () => {
  database = await createTestDatabase();
  relay = await startRelay(database.url);
  setSilenceLimit(400);
  pool = createPool({ connectionString: relay.url }, "SELECT").on("error", () => {});
});

afterAll(async () => {
  await pool.end();
  await relay.close();
  await database.drop();
});

it("lets a statement take longer than the limit while PostgreSQL works on it", async () => {
  expect((await pool.query("SELECT pg_sleep(0.7), 1 AS one")).rows[0].one).toBe(1);
});

it("fails a statement on a silent connection, drops the idle ones with it, and frees their locks", async () => {
  const [holder, ...idle] = await Promise.all([1, 2, 3].map(() => pool.connect()));
  await holder.query("SELECT pg_advisory_lock(7)");
  for (const client of idle) client.release();
  relay.silence();

  const error = await holder.query("SELECT").catch((error) => error);
  holder.release();
  expect(error.message).toContain("the database did not answer");
  expect(isPassingFault(error)).toBe(true);
  await expect.poll(() => pool.totalCount).toBe(0);
  expect((await pool.query("SELECT pg_advisory_lock(7)")).rowCount).toBe(1);
});
