import { afterEach, expect, it } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { humanTask, line, type TestNode } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { fireSchedules } from "./fire-schedules";

const api = useRuntime();
const YEAR_MS = 366 * 24 * 3600_000;

afterEach(() => prisma().trigger.deleteMany());

/** Due once a year, half a year from now, so that only the clock that a test hands in reaches it. */
async function yearly(nodes: TestNode[] = []) {
  const cron = `0 9 1 ${((new Date().getUTCMonth() + 6) % 12) + 1} *`;
  const triggers = [{ id: "yearly", type: "schedule", cron, input: { message: "Time" } }];
  const project = await api.project();
  const workflow = await project.publish(line("Report", nodes, { triggers }));
  const path = `/workflows/${workflow.id}`;
  const view = async () => (await api.ok("GET", `${path}/triggers`)).data[0];
  const due = async () => new Date((await view()).next_firings[0]);
  const where = { workflowId: workflow.id };
  const runs = () => prisma().execution.count({ where });
  return { project, path, view, due, runs, where };
}

it("fires once when it is due, however many ask", async () => {
  const { view, due, runs } = await yearly();
  const time = await due();
  await fireSchedules(new Date(time.getTime() - 1));
  expect(await runs()).toBe(0);
  await Promise.all(Array.from({ length: 6 }, () => fireSchedules(time)));
  expect(await runs()).toBe(1);
  expect(await api.final((await view()).last_run)).toMatchObject({
    status: "succeeded",
    trigger: "schedule",
    input: { message: "Time" },
  });
});

it("catches up once after downtime, also across a publish", async () => {
  const { path, view, due, runs, where } = await yearly();
  const late = new Date((await due()).getTime() + 5 * YEAR_MS);
  const missed = new Date((await due()).getTime() - 1000);
  await prisma().trigger.updateMany({ where, data: { dueAt: missed } });
  await api.ok("POST", `${path}/publish`);
  expect(await due()).toEqual(missed);
  await fireSchedules(late);
  await api.final((await view()).last_run);
  await fireSchedules(late);
  expect(await runs()).toBe(1);
  expect((await due()).getTime()).toBeGreaterThan(late.getTime());
});

it("skips a firing while the last run is unfinished, and says why", async () => {
  const { view, due, runs } = await yearly([humanTask("ask")]);
  await fireSchedules(await due());
  const skipped = await due();
  await fireSchedules(skipped);
  const { last_run, last_skip } = await view();
  expect(await runs()).toBe(1);
  expect(last_skip).toEqual({
    at: skipped.toISOString(),
    reason: expect.stringContaining("not finished"),
  });
  await api.ok("POST", `/executions/${last_run.id}/cancel`);
  await fireSchedules(await due());
  expect(await runs()).toBe(2);
});

it("finishes a firing that a dead process left, before or after its run was stored", async () => {
  const { view, runs, where } = await yearly();
  const left = { firingAt: new Date(), lastRunId: null };
  for (let death = 0; death < 2; death++) {
    await prisma().trigger.updateMany({ where, data: left });
    await fireSchedules();
    expect(await runs()).toBe(1);
    expect((await view()).last_run).not.toBeNull();
  }
});

it("does not fire while it is off or unpublished", async () => {
  const { path, due, runs } = await yearly();
  const time = await due();
  await api.ok("PATCH", `${path}/triggers/yearly`, { enabled: false });
  await api.ok("POST", `${path}/publish`);
  await fireSchedules(time);
  await api.ok("PATCH", `${path}/triggers/yearly`, { enabled: true });
  expect(await due()).toEqual(time);
  await api.ok("POST", `${path}/unpublish`);
  await fireSchedules(time);
  expect(await runs()).toBe(0);
});
