// @module-tag long
import { afterEach, expect, it } from "vitest";
import { Api } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { line } from "@/test/documents";
import { QUICK_INTERVALS } from "@/test/intervals";
import { cleanUp, runCommand, startServer } from "@/test/process";
import { query } from "@/test/query";

afterEach(cleanUp);

it("fires each schedule once between two processes, of which one is killed, and never in `run`", async () => {
  const { url } = await createMigratedDatabase();
  const variables = {
    DATABASE_URL: url,
    SWITCHBOARD_INTERVALS: `${QUICK_INTERVALS},schedules=100`,
  };
  const [survivor, victim] = await Promise.all([startServer(variables), startServer(variables)]);
  const api = new Api((path, init) => fetch(survivor.url + path, init));
  const cron = `0 9 1 ${((new Date().getUTCMonth() + 6) % 12) + 1} *`;
  const ids = Array.from({ length: 30 }, (_, index) => `s${index}`);
  const triggers = ids.map((id) => ({ id, type: "schedule", cron, input: { message: id } }));
  await (await api.project()).publish(line("Report", [], { triggers }));
  const count = async (rows: string) => (await query(url, `SELECT FROM ${rows}`)).length;
  const patience = { timeout: 30_000, interval: 20 };

  await query(url, "UPDATE triggers SET due_at = now()");
  await expect.poll(() => count("executions"), patience).toBeGreaterThan(10);
  await victim.kill("SIGKILL");
  await expect.poll(() => count("triggers WHERE last_run_id IS NULL"), patience).toBe(0);
  await expect.poll(() => count("executions WHERE status <> 'succeeded'"), patience).toBe(0);

  const runs = await query(url, "SELECT input->>'message' AS id FROM executions");
  expect(runs.map(({ id }) => id).sort()).toEqual(ids.sort());

  await survivor.kill();
  await query(url, "UPDATE triggers SET due_at = now()");
  expect((await runCommand(["run", "report", "--message", "hi"], variables)).code).toBe(0);
  expect(await count("triggers WHERE due_at <= now()")).toBe(ids.length);
});
