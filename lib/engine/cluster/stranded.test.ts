// @module-tag long
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Api, closeModels, statuses } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { agent, http, line } from "@/test/documents";
import { QUICK_INTERVALS } from "@/test/intervals";
import { cleanUp, startServer } from "@/test/process";
import { query } from "@/test/query";
import { closeServices, gate, startService } from "@/test/web-service";
import { PROCESS_LOCKS } from "./presence";

let url, first, api, processId;

const apiOf = (server) => new Api((path, init) => fetch(server.url + path, init));

beforeAll(async () => {
  ({ url } = await createMigratedDatabase());
  first = await startServer({
    DATABASE_URL: url,
    SWITCHBOARD_LOG_LEVEL: "debug",
    SWITCHBOARD_INTERVALS: `${QUICK_INTERVALS},pause=600`,
  });
  api = apiOf(first);
  [{ id: processId }] = await query(url, "SELECT id FROM executors");
});

afterAll(async () => {
  void first.kill("SIGKILL");
  await cleanUp();
  await Promise.all([closeModels(), closeServices()]);
});

it("replays the runs that a live process holds and is not running", async () => {
  // A shorter reply would get no checkpoint.
  const service = await startService(() => ({ body: { text: "x".repeat(70_000) } }));
  const project = await api.project();
  const workflow = await project.publish(line("Call", [http("call", service.url)]));
  const [claimed, spent] = [await api.run(workflow), await api.run(workflow)];
  const pending = "SELECT FROM dbos.workflow_status WHERE status = 'PENDING'";
  await expect.poll(() => query(url, pending), { timeout: 30_000 }).toEqual([]);

  // The reply to the claim of one was lost, and a stale copy has ended the workflow of the other.
  await query(
    url,
    `UPDATE executions SET status = 'running', output = NULL, finished_at = NULL, executor_id = '${processId}'
     WHERE id IN ('${claimed.id}', '${spent.id}');
     UPDATE dbos.workflow_status SET status = 'PENDING', owner_xid = 'lost' WHERE workflow_uuid = '${claimed.id}'`,
  );

  for (const run of [claimed, spent]) expect((await api.final(run)).output).toEqual(run.output);
  expect(service.requests).toHaveLength(2);
});

it("keeps a process that wakes from a freeze from retrying a request that another has checkpointed", async () => {
  const [project, asked, frozen] = [await api.project(), gate(), gate()];
  const model = await project.model(async ({ index }) => {
    if (index > 0) return { text: "Done." };
    asked.open();
    await frozen.opened;
    return { status: 429, headers: { "retry-after": "0" } };
  });
  const run = await api.start(await project.publish(line("Ask", [agent()])));
  await asked.opened;
  void first.kill("SIGSTOP");
  frozen.open();
  const longEnoughToNotice = sleep(700);

  const second = apiOf(await startServer({ DATABASE_URL: url }));
  await query(
    url,
    `UPDATE executors SET heartbeat_at = now() - interval '21 seconds' WHERE id = '${processId}'`,
  );
  expect((await second.final(run)).output).toEqual({ response: "Done." });
  await longEnoughToNotice;
  void first.kill("SIGCONT");

  await expect.poll(first.output, { timeout: 30_000 }).toContain("no longer owned");
  expect(model.requests).toHaveLength(2);
});

it("records nothing and calls nothing more once its run is another's, though it has not noticed", async () => {
  const [project, arrived, held] = [await api.project(), gate(), gate()];
  const service = await startService(() => (arrived.open(), held.opened));
  const calls = ["a", "b"].map((id) => http(id, `${service.url}/${id}`));
  const run = await api.start(await project.publish(line("Lost", calls)));
  await arrived.opened;
  const other = new pg.Client(url);
  await other.connect();
  await other.query(`INSERT INTO executors (id, heartbeat_at) VALUES ('other', now() + interval '1 hour');
    SELECT pg_advisory_lock(${PROCESS_LOCKS}, hashtext('other'));
    UPDATE executions SET executor_id = 'other', wakes = wakes + 1 WHERE id = '${run.id}'`);
  held.open();

  const going = `SELECT FROM dbos.workflow_status WHERE workflow_uuid = '${run.id}' AND status = 'PENDING'`;
  await expect.poll(() => query(url, going), { timeout: 30_000 }).toEqual([]);
  expect(service.paths()).toEqual(["/a"]);
  expect(statuses(await api.execution(run))).toEqual({ start: "succeeded", a: "running" });

  await other.end();
  expect((await api.final(run)).status).toBe("succeeded");
  expect(service.paths().filter((path) => path === "/b")).toHaveLength(1);
});

it("takes over the rest of a dead process's runs while one is locked, and counts each takeover once", async () => {
  const run = await (await api.project()).run(line("Pure"));
  const copy = (id) => `
    INSERT INTO executions (id, root_id, status, executor_id, takeovers, project_id, workflow_id, workflow_name,
                            snapshot_id, trigger, depth, context, input, deadline_at, started_at)
    SELECT '${id}', '${id}', 'running', 'gone', 4, project_id, workflow_id, workflow_name,
           snapshot_id, trigger, depth, context, input, deadline_at, started_at
    FROM executions WHERE id = '${run.id}';`;
  const frozen = new pg.Client(url);
  await frozen.connect();
  await frozen.query(`INSERT INTO executors (id, heartbeat_at) VALUES ('gone', now() + interval '1 hour');
    SELECT pg_advisory_lock(${PROCESS_LOCKS}, hashtext('gone'));
    ${copy("locked")} ${copy("free")}`);
  await frozen.query("BEGIN; SELECT FROM executions WHERE id = 'locked' FOR UPDATE");
  await query(
    url,
    "UPDATE executors SET heartbeat_at = now() - interval '21 seconds' WHERE id = 'gone'",
  );

  expect((await api.final({ id: "free" })).status).toBe("succeeded");
  await frozen.end();
  expect((await api.final({ id: "locked" })).status).toBe("succeeded");
});
