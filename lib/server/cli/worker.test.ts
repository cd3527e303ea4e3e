import { afterAll, beforeAll, expect, it } from "vitest";
import { Api, stepOf } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { http, humanTask, line } from "@/test/documents";
import { follow } from "@/test/events";
import { cleanUp, startServer, startWorker } from "@/test/process";
import { query } from "@/test/query";
import { closeServices, gate, startService } from "@/test/web-service";

// One story, as each process costs seconds: the worker leaves, and then the server.
let url, server, worker, api, project;

beforeAll(async () => {
  url = (await createMigratedDatabase()).url;
  [server, worker] = await Promise.all([
    startServer({ DATABASE_URL: url, SWITCHBOARD_DRAIN_SECONDS: "600" }),
    startWorker({ DATABASE_URL: url, SWITCHBOARD_DRAIN_SECONDS: "600" }, ["--port", "0"]),
  ]);
  api = new Api((path, init) => fetch(server.url + path, init));
  project = await api.project();
});

afterAll(async () => {
  await Promise.all([server.kill("SIGKILL"), worker.kill("SIGKILL")]);
  await Promise.all([cleanUp(), closeServices()]);
});

const poll = (read) => expect.poll(read, { timeout: 45_000, interval: 25 });
const healthOf = async (address) => (await fetch(address)).status;

async function processOf({ id }) {
  const [row] = await query(url, `SELECT executor_id FROM executions WHERE id = '${id}'`);
  return row.executor_id;
}

it("shares runs with a worker, which hands back what is left when it is told to stop twice", async () => {
  const gates = {};
  const service = await startService(({ url }) =>
    url.startsWith("/slow") ? (gates[url] ??= gate()).opened : undefined,
  );
  const at = (name) => http(name, `${service.url}/${name}/{{ input.message }}`);
  const workflow = await project.publish(line("Slow", [at("write"), at("slow"), humanTask("ask")]));
  const runs = [];
  const byWorker = [];
  while (byWorker.length < 4) {
    expect(runs.length).toBeLessThan(20);
    const message = String(runs.length);
    const run = { ...(await api.start(workflow, { message })), path: `/slow/${message}` };
    await poll(() => run.path in gates).toBe(true);
    runs.push(run);
    if ((await processOf(run)) !== (await processOf(runs[0]))) byWorker.push(run);
  }
  const [cancelled, followed, finishing, moved] = byWorker;

  await api.ok("POST", `/executions/${cancelled.id}/cancel`);
  await service.requests.find(({ url }) => url === cancelled.path).closed;

  const events = await follow(api, followed);
  gates[followed.path].open();
  await events.until((all) => all.some(({ data }) => data.status === "waiting"));
  await api.answer((await project.tasks())[0]);
  expect((await events.until()).at(-1).data.status).toBe("succeeded");

  const health = /http\S+/.exec(worker.output())[0];
  expect(await healthOf(health)).toBe(200);
  void worker.kill();
  await poll(() => healthOf(health)).toBe(503);
  gates[finishing.path].open();
  expect(
    stepOf(await api.until(finishing, ({ status }) => status === "waiting"), "slow").attempts,
  ).toBe(1);

  // One more takeover after a crash would fail it.
  await query(url, `UPDATE executions SET takeovers = 5 WHERE id = '${moved.id}'`);
  const again = setInterval(() => void worker.kill(), 200);
  expect(await worker.exited.finally(() => clearInterval(again))).toMatchObject({ code: 0 });
  for (const { open } of Object.values(gates)) open();
  for (const run of runs.filter((run) => run !== cancelled && run !== followed))
    await api.until(run, ({ status }) => status === "waiting");
  const repeated = service.paths().filter((path, index, all) => all.indexOf(path) !== index);
  expect(repeated).toEqual([moved.path]);
});

it("lets a request and its run finish after SIGTERM, and takes no new run", async () => {
  const [arrived, held] = [gate(), gate()];
  const service = await startService(() => (arrived.open(), held.opened));
  const workflow = await project.publish(
    line("Last", [http("a", service.url), http("b", service.url)]),
  );
  const answered = api.start(workflow, undefined, { wait: true });
  await arrived.opened;

  const exited = server.kill();
  await poll(() => healthOf(`${server.url}/api/health`)).toBe(503);
  expect(
    await api.call("POST", `/workflows/${workflow.id}/executions`, { input: { message: "hi" } }),
  ).toMatchObject({ status: 503, body: { error: { code: "stopping" } } });
  held.open();

  expect((await answered).status).toBe("succeeded");
  expect(await exited).toMatchObject({ code: 0 });
  expect(service.requests).toHaveLength(2);
});
