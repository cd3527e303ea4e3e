import { afterEach, expect, it } from "vitest";
import { fireSchedules } from "@/lib/features/triggers/fire-schedules";
import { database, prisma } from "@/lib/platform/db/client";
import { setSettings, settings } from "@/lib/platform/settings/settings";
import { agent, http, humanTask, line, subWorkflow } from "@/test/documents";
import { follow } from "@/test/events";
import { TEST_ADMIN_KEY } from "@/test/keys";
import { useRuntime } from "@/test/runtime";
import { gate, startService } from "@/test/web-service";
import { eraseRunsFinishedBefore } from "../records/erase";

const LIMITS = { maxRunning: 1, maxQueued: 3, workflowTimeoutMinutes: 120 };
const GREETING = { input: { message: "hi" } };
const api = useRuntime(LIMITS);
afterEach(() => setSettings({ ...settings(), ...LIMITS }));

/** The process's one slot is taken by a run that goes on at `release`. */
async function fullProcess() {
  const [arrived, held] = [gate(), gate()];
  const service = await startService(() => (arrived.open(), held.opened));
  const project = await api.project();
  const workflow = await project.publish(
    line("Slow", [http("call", `${service.url}/{{ input.message }}`)]),
  );
  const start = (message, more = {}) => api.start(workflow, { message }, more);
  const first = await start("first");
  await arrived.opened;
  return { project, workflow, service, start, first, release: held.open };
}

it("queues in order past its capacity, where a run can be cancelled, followed and waited for", async () => {
  const { service, start, release } = await fullProcess();
  const [a, b] = [await start("a"), await start("b")];
  expect([a.status, b.status]).toEqual(["queued", "queued"]);
  const waited = start("c", { wait: true });
  await expect.poll(() => prisma().execution.count({ where: { status: "queued" } })).toBe(3);
  const events = await follow(api, a);
  expect((await api.ok("POST", `/executions/${b.id}/cancel`)).status).toBe("cancelled");

  release();

  expect((await waited).status).toBe("succeeded");
  expect((await events.until()).at(-1)).toMatchObject({ data: { status: "succeeded" } });
  expect(service.paths()).toEqual(["/first", "/a", "/c"]);
});

it("refuses every way in once the queue is full, but not a repeat or a schedule", async () => {
  const { project, workflow, release } = await fullProcess();
  const triggers = [
    { id: "hook", type: "webhook" },
    { id: "clock", type: "schedule", cron: "0 0 1 1 *", input: { message: "hi" } },
  ];
  await project.model(() => ({ text: "Done." }));
  const door = await project.publish(line("Door", [agent()], { triggers }));
  const [hook] = (await api.ok("GET", `/workflows/${door.id}/triggers`)).data.filter(
    ({ id }) => id === "hook",
  );
  const input = { message: "hi" };
  const keyed = (key) =>
    api.call("POST", `/workflows/${workflow.id}/executions`, { input }, { "idempotency-key": key });
  const burst = await Promise.all(["a", "b", "c", "d", "e"].map(keyed));
  expect(burst.map(({ status }) => status).sort()).toEqual([201, 201, 201, 429, 429]);

  const params = { name: "uc_door", arguments: input };
  const ways = {
    [`/api/v1/workflows/${door.id}/executions`]: { input },
    [`/api/v1/workflows/${door.id}/messages`]: input,
    [new URL(hook.url).pathname]: input,
    [`/api/v1/projects/${project.id}/openai/chat/completions`]: {
      model: door.slug,
      messages: [{ role: "user", content: "hi" }],
    },
    [`/api/v1/projects/${project.id}/mcp`]: { jsonrpc: "2.0", id: 1, method: "tools/call", params },
  };
  for (const [path, body] of Object.entries(ways)) {
    const headers = {
      authorization: `Bearer ${TEST_ADMIN_KEY}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
    const reply = await api.request(path, { method: "POST", headers, body: JSON.stringify(body) });
    expect([reply.status, reply.headers.get("retry-after"), await reply.text()], path).toEqual([
      429,
      "5",
      expect.stringContaining("queue_full"),
    ]);
  }
  const accepted = burst.findIndex(({ status }) => status !== 429);
  expect((await keyed("abcde"[accepted])).body.id).toBe(burst[accepted].body.id);
  await prisma().trigger.updateMany({ where: { id: "clock" }, data: { dueAt: new Date(0) } });
  await fireSchedules();
  await expect.poll(() => prisma().execution.count({ where: { status: "queued" } })).toBe(4);

  release();
  const succeeded = { projectId: project.id, depth: 1, status: "succeeded" };
  await expect
    .poll(() => prisma().execution.count({ where: succeeded }), { timeout: 30_000 })
    .toBe(5);
  expect((await api.run(workflow)).status).toBe("succeeded");
});

it("gives no slot to a child, or to a run that waits for a person", async () => {
  const project = await api.project();
  const child = await project.publish(line("Child", [humanTask("ask")]));
  const parent = await project.publish(line("Parent", [subWorkflow(child.id, GREETING)]));
  const runs = [await api.run(parent), await api.run(parent)];
  expect(runs.map(({ status }) => status)).toEqual(["waiting", "waiting"]);
  for (const task of await project.tasks()) await api.answer(task);
  for (const run of runs) expect((await api.final(run)).status).toBe("succeeded");
});

it("times out a run that never gets its turn, and gives one that does its whole ceiling", async () => {
  const { start, release } = await fullProcess();
  const patient = await start("patient");
  setSettings({ ...settings(), workflowTimeoutMinutes: 0.001 });
  expect(await api.final(await start("hasty"))).toMatchObject({
    status: "timed_out",
    error: { message: expect.stringContaining("was queued for 0.001 minutes") },
  });
  release();
  await api.final(patient);
  const row = await prisma().execution.findUniqueOrThrow({ where: { id: patient.id } });
  expect(row.waitedMs).toBeGreaterThan(60);
  expect(+row.deadlineAt - +row.startedAt - row.waitedMs).toBeCloseTo(120 * 60_000, -1);
});

it("prunes all that belongs to a tree, though it was parked and cancelled", async () => {
  const project = await api.project();
  await project.model(() => ({ text: "Done.", usage: { input: 1, output: 1 } }));
  const service = await startService();
  const child = await project.publish(line("Child", [agent()]));
  const called = await project.run(
    line("Calls", [subWorkflow(child.id, GREETING), http("get", service.url)]),
  );
  await api.ok("POST", `/executions/${called.id}/replay`, { wait: true });
  const parked = await project.run(line("Asks", [http("get", service.url), humanTask("ask")]));
  await api.ok("POST", `/executions/${parked.id}/cancel`);
  const tables = ["executions", "steps", "spans", "usage", "recorded_calls", "waits", "tasks"];
  const filled = async () => {
    const found = [];
    for (const table of [...tables, "dbos.workflow_status", "dbos.operation_outputs"])
      if ((await database().pool.query(`SELECT FROM ${table} LIMIT 1`)).rowCount) found.push(table);
    return found;
  };
  expect(await filled()).toHaveLength(tables.length + 2);
  await eraseRunsFinishedBefore(new Date(Date.now() + 60_000));
  expect(await filled()).toEqual([]);
});
