import { expect, it } from "vitest";
import { startExecution } from "@/lib/features/executions/start";
import { prisma } from "@/lib/platform/db/client";
import type { Project } from "@/test/api-client";
import { condition, end, fields, graph, line, set, start, subWorkflow } from "@/test/documents";
import { member } from "@/test/member";
import { useRuntime } from "@/test/runtime";
import { reportFailures } from "./report-failures";

const api = useRuntime();

const fail = { id: "stop", type: "fail", config: { message: "No order {{ input.message }}." } };
const passOn = { input: { message: "{{ input.message }}" } };
const failing = (name: string) => graph(name, [start(), fail], ["start > stop"]);
const choose = ({ id }: Project, on_failure_workflow_id: string | null) =>
  api.call("PATCH", `/projects/${id}`, { on_failure_workflow_id });

async function reportsOf({ id: projectId }: Project, now?: Date) {
  await Promise.all([reportFailures(now), reportFailures(now)]);
  const where = { projectId, trigger: "failure" };
  const runs = await prisma().execution.findMany({ where, orderBy: { startedAt: "asc" } });
  return Promise.all(runs.map((run) => api.final(run)));
}

it("shows a member a Fail node's message as written, also from a child", async () => {
  const project = await api.project();
  const child = await project.publish(failing("Child"));
  const parent = await project.publish(line("Parent", [subWorkflow(child.id, passOn)]));
  const actor = await member(project);
  for (const { id } of [child, parent]) {
    const request = { input: { message: "7" }, wait: true };
    expect(await startExecution(actor, id, request, { trigger: "chat" })).toMatchObject({
      status: "failed",
      error: { code: "workflow_failed", message: "No order 7." },
    });
  }
});

it("lets a Fail stand beside a way that is bound for an End", async () => {
  const nodes = [
    start(),
    set("work"),
    condition("check", "input.message", "eq", "bad"),
    fail,
    end(),
  ];
  const paths = ["start > work > end", "start > check:yes > stop"];
  const workflow = await (await api.project()).publish(graph("Beside", nodes, paths));
  expect((await api.run(workflow, { message: "good" })).status).toBe("succeeded");
  expect((await api.run(workflow, { message: "bad" })).error.node_id).toBe("stop");
});

it("runs the failure workflow once for a root run, and not for drafts, replays or itself", async () => {
  const project = await api.project();
  const alert = await project.publish(failing("Alert"));
  expect((await choose(project, alert.slug)).body.on_failure_workflow_id).toBe(alert.id);
  const child = await project.publish(failing("Child"));
  const run = await project.run(line("Parent", [subWorkflow(child.id, passOn)]));
  await api.run(child, undefined, { draft: true });
  await api.ok("POST", `/executions/${run.id}/replay`, { wait: true });
  await api.run(alert);

  await reportsOf(project);
  expect(await reportsOf(project)).toMatchObject([
    {
      status: "failed",
      input: {
        message: '"Parent" failed: No order hi.',
        count: 1,
        error: { code: "workflow_failed", node_id: "sub" },
        url: expect.stringContaining(`/projects/${project.id}/runs/${run.id}`),
      },
    },
  ]);
});

it("sums up a storm, and tells of single failures again after a quiet minute", async () => {
  const project = await api.project();
  await choose(project, (await project.publish(line("Alert"))).id);
  const broken = await project.publish(failing("Broken"));
  const counts = async (minutes: number) =>
    (await reportsOf(project, new Date(Date.now() + minutes * 60_000))).map((it) => it.input.count);
  await Promise.all(Array.from({ length: 14 }, () => api.run(broken)));
  expect(await counts(0)).toEqual(Array(10).fill(1));
  expect((await counts(1.1)).slice(10)).toEqual([4]);
  await Promise.all([api.run(broken), api.run(broken)]);
  expect((await counts(2.2)).slice(10)).toEqual([4, 2]);

  const data = { windowEndsAt: new Date(Date.now() - 1000) };
  await prisma().failureHandler.update({ where: { projectId: project.id }, data });
  await Promise.all([api.run(broken), api.run(broken)]);
  expect((await counts(0)).slice(10)).toEqual([4, 2, 1, 1]);
});

it("refuses a failure workflow that could not start, and says so if one stops being able to", async () => {
  const project = await api.project();
  const needy = await project.publish(line("Needy", [start(fields({ order: "string" }))]));
  const foreign = await (await api.project()).publish(line("Foreign"));
  for (const { id } of [needy, foreign, await project.draft(line("Draft"))])
    expect((await choose(project, id)).status).toBe(422);

  const alert = await project.publish(line("Alert"));
  await choose(project, alert.id);
  await api.republish(alert, line("Alert", [start(fields({ order: "string" }))]));
  await project.run(failing("Broken"));
  expect(await reportsOf(project)).toEqual([]);
  expect((await api.ok("GET", `/projects/${project.id}`)).on_failure_problem).toContain("order");
  expect((await choose(project, null)).body.on_failure_problem).toBeNull();
});
