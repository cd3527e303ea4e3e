import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Api, closeModels } from "@/test/api-client";
import { createMigratedDatabase, query } from "@/test/database";
import { agent, http, line } from "@/test/documents";
import { cleanUp, startServer } from "@/test/process";
import { closeServices, gate, startService } from "@/test/web-service";

let url, first, api, executorId;

const apiOf = (server) => new Api((path, init) => fetch(server.url + path, init));

beforeAll(async () => {
  ({ url } = await createMigratedDatabase());
  first = await startServer({ DATABASE_URL: url });
  api = apiOf(first);
  [{ id: executorId }] = await query(url, "SELECT id FROM executors");
});

afterAll(async () => {
  void first.kill("SIGKILL");
  await cleanUp();
  await Promise.all([closeModels(), closeServices()]);
});

it("replays the runs that a live process holds and is not running", async () => {
  const [project, service] = [await api.project(), await startService()];
  const workflow = await project.publish(line("Call", [http("call", service.url)]));
  const [claimed, spent] = [await api.run(workflow), await api.run(workflow)];
  const pending = "SELECT FROM dbos.workflow_status WHERE status = 'PENDING'";
  await expect.poll(() => query(url, pending), { timeout: 30_000 }).toEqual([]);

  // The reply to the claim of one was lost, and a stale copy has ended the workflow of the other.
  await query(
    url,
    `UPDATE executions SET status = 'running', output = NULL, finished_at = NULL, executor_id = '${executorId}'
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
  const longEnoughToNotice = sleep(3500);

  const second = apiOf(await startServer({ DATABASE_URL: url }));
  await query(
    url,
    `UPDATE executors SET heartbeat_at = now() - interval '21 seconds' WHERE id = '${executorId}'`,
  );
  expect((await second.final(run)).output).toEqual({ response: "Done." });
  await longEnoughToNotice;
  void first.kill("SIGCONT");

  await expect.poll(first.output, { timeout: 30_000 }).toContain("no longer owned");
  expect(model.requests).toHaveLength(2);
});
