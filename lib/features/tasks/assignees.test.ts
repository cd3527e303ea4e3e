import { expect, it } from "vitest";
import { startExecution } from "@/lib/features/executions/start";
import { getFile } from "@/lib/files/stored/access";
import { prisma } from "@/lib/platform/db/client";
import { fields, humanTask, line, start } from "@/test/documents";
import { member } from "@/test/member";
import { useRuntime } from "@/test/runtime";
import { completeTask } from "./complete";
import { sendTaskNotices } from "./notices";
import { listTasks } from "./read";
import { reassignTask } from "./reassign";

const api = useRuntime();

async function memberOf(project: { id: string }, ...groups: string[]) {
  const actor = await member(project);
  await api.ok("PATCH", `/projects/${project.id}/members/${actor.id}`, { groups });
  return actor;
}

it("offers a group's task and its files to the group's present members, but for the requester", async () => {
  const project = await api.project();
  const ann = await memberOf(project, "Finance");
  const bob = await memberOf(project, "Finance");
  const eve = await memberOf(project, "Sales");
  const task = humanTask("ask", { assignee: "group:Finance", attachments: ["input.bill"] });
  const workflow = await project.publish(line("Pay", [start(fields({ "bill?": "file" })), task]));
  const count = async (actor) => (await listTasks(actor, project.id, {})).data.length;
  await startExecution(ann, workflow.id, { input: {}, wait: true }, { trigger: "chat" });
  expect([await count(ann), await count(bob), await count(eve)]).toEqual([0, 1, 0]);

  const bill = await project.upload("bill.txt", "Ten euros.");
  await api.run(workflow, { bill: bill.id });
  expect((await getFile(bob, bill.id)).name).toBe("bill.txt");
  await api.ok("PATCH", `/projects/${project.id}/members/${bob.id}`, { groups: [] });
  expect(await count(bob)).toBe(0);
  await expect(getFile(bob, bill.id)).rejects.toThrow("No such file");

  const lost = await project.run(line("Lost", [humanTask("ask", { assignee: "group:Legal" })]));
  expect(lost.error).toMatchObject({
    code: "unknown_assignee",
    message: expect.stringContaining("Legal"),
  });
});

it("reminds until a task is answered, and tells whoever it is handed to", async () => {
  const project = await api.project();
  const [asker, ann, bob] = [await member(project), await member(project), await member(project)];
  const notify = await project.publish(line("Notify", [start(fields({ title: "string" }))]));
  const config = { assignee: ann.email, remind_every_hours: 2, notify_workflow_id: notify.id };
  const { id } = await project.publish(line("Pay", [humanTask("pay", config)]));
  const request = { input: { message: "hi" }, wait: true };
  const run = await startExecution(asker, id, request, { trigger: "chat" });
  const [task] = await project.tasks();
  const noticesAfter = async (hours: number) => {
    const now = new Date(Date.now() + hours * 3_600_000);
    await Promise.all([sendTaskNotices(now), sendTaskNotices(now)]);
    // The engine's own round may have claimed it first.
    const row = () => prisma().task.findUniqueOrThrow({ where: { id: task.id } });
    await expect.poll(async () => (await row()).notice).toBe("reminder");
    const where = { workflowId: notify.id };
    const runs = await prisma().execution.findMany({ where, orderBy: { startedAt: "asc" } });
    return runs.map(({ input }) => `${input.title} > ${input.assignee}`);
  };
  expect(await noticesAfter(0)).toEqual([`pay > ${ann.email}`]);
  expect(await noticesAfter(1)).toHaveLength(1);
  expect((await noticesAfter(2.1)).slice(1)).toEqual([`Reminder: pay > ${ann.email}`]);

  const handTo = ({ email }) => reassignTask(ann, task.id, { assignee: email });
  await expect(handTo(asker)).rejects.toMatchObject({ code: "own_request" });
  await expect(handTo({ email: "who@example.com" })).rejects.toMatchObject({ status: 422 });
  expect(await handTo(bob)).toMatchObject({ assignee: bob.email, reminders: 1 });
  expect((await noticesAfter(0)).slice(2)).toEqual([`pay > ${bob.email}`]);

  const approve = (actor) => completeTask(actor, task.id, { decision: "approved" });
  await expect(approve(ann)).rejects.toThrow("No such task");
  await approve(bob);
  expect((await api.final(run)).output.by).toBe(bob.email);
  expect(await noticesAfter(9)).toHaveLength(3);
});
