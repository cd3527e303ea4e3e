import { describe, expect, it } from "vitest";
import { startExecution } from "@/lib/features/executions/start";
import { getFile } from "@/lib/files/stored/access";
import { database, prisma } from "@/lib/platform/db/client";
import { statuses, stepOf } from "@/test/api-client";
import {
  byPurpose,
  call,
  end,
  fields,
  forEach,
  graph,
  http,
  humanTask,
  line,
  remembers,
  start,
  subWorkflow,
  superAgent,
  turns,
} from "@/test/documents";
import { follow } from "@/test/events";
import { useRuntime } from "@/test/runtime";
import { picks, supervisor } from "@/test/teams";
import { gate, startService } from "@/test/web-service";
import { completeTask } from "./complete";
import { getTask, listTasks } from "./read";

const api = useRuntime();

const sql = async (text, ...values) => (await database().pool.query(text, values)).rows;
const waiting = (run) => api.until(run, ({ status }) => status === "waiting");

/** Moves back the times in a run's row, and the one in its agent's first checkpoint. */
async function ageByAYear({ id }) {
  const back = (column) => `${column} = ${column} - interval '8760 hours'`;
  await sql(
    `UPDATE executions SET ${["started_at", "deadline_at", "waiting_since"].map(back)} WHERE id = $1`,
    id,
  );
  await ageAgentByAYear({ id });
}

async function ageAgentByAYear({ id }) {
  const aged = await sql(
    `UPDATE dbos.operation_outputs SET output = regexp_replace(output, $2,
       '"startedAt":' || substring(output FROM $2)::bigint - 8760 * 3600000::bigint)
     WHERE workflow_uuid = $1 AND output ~ $2 RETURNING 1`,
    id,
    '"startedAt":(\\d+)',
  );
  expect(aged).toHaveLength(1);
}

async function member(project, role) {
  const id = crypto.randomUUID();
  const user = { id, name: role, email: `${id}@example.com` };
  await prisma().user.create({ data: user });
  await prisma().member.create({ data: { projectId: project.id, userId: id, role } });
  return { kind: "user", ...user, instanceAdmin: false };
}

describe("a Human Task", () => {
  it("holds parent and child in no process, and after approval there was one write", async () => {
    const [project, service] = [await api.project(), await startService()];
    const ask = humanTask("ask", {
      title: "Say {{ input.message }}",
      form: fields({ n: "integer" }),
    });
    await project.publish(line("Child", [http("write", service.url), ask]));
    const run = await project.run(
      line("Parent", [subWorkflow("child", { input: { message: "hi" } })]),
    );
    expect(run).toMatchObject({ status: "waiting", children: [{ status: "waiting" }] });
    expect(statuses(run)).toEqual({ start: "succeeded", sub: "waiting" });
    const ids = [run.id, run.children[0].id];
    expect(
      await sql("SELECT FROM executions WHERE id = ANY($1) AND executor_id IS NOT NULL", ids),
    ).toEqual([]);
    const going =
      "SELECT FROM dbos.workflow_status WHERE workflow_uuid = ANY($1) AND status <> 'SUCCESS'";
    await expect.poll(() => sql(going, ids), { timeout: 20_000 }).toEqual([]);
    const events = await follow(api, run);
    await events.until((seen) => seen.at(-1)?.event === "status");

    const [task] = await project.tasks(`root_id=${run.id}`);
    expect(task).toMatchObject({ title: "Say hi", assignee: "admin", execution_id: ids[1] });
    const refused = await api.answer(task, "approved", { values: { n: "x" } });
    expect(refused).toMatchObject({ status: 422, body: { error: { problems: [{ path: "n" }] } } });
    const { body } = await api.answer(task, "approved", { values: { n: 3 } });

    const { data } = (await events.until()).at(-1);
    expect(data.output).toEqual({ decision: "approved", values: { n: 3 }, by: body.by });
    expect(service.requests).toHaveLength(1);
    expect(await project.tasks()).toEqual([]);
  });

  it("gives each of two in parallel its own answer, once", async () => {
    const project = await api.project();
    const form = fields({ note: "string" });
    const output = end(["{{ a.values.note }}", "{{ b.values.note }}"]);
    const nodes = [start(), humanTask("a", { form }), humanTask("b", { form }), output];
    const run = await project.run(graph("Both", nodes, ["start > a > end", "start > b > end"]));
    const [a, b] = await project.tasks();
    const twice = [1, 2].map(() => api.answer(b, "approved", { values: { note: "B" } }));
    expect((await Promise.all(twice)).map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(statuses(await waiting(run))).toMatchObject({ a: "waiting", b: "succeeded" });
    await api.answer(a, "approved", { values: { note: "A" } });
    expect((await api.final(run)).output).toEqual(["A", "B"]);
  });

  it("goes on at once while another branch is still working", async () => {
    const [project, release] = [await api.project(), gate()];
    const slow = http("slow", (await startService(() => release.opened)).url);
    const nodes = [start(), slow, humanTask("ask"), end()];
    const run = await api.start(
      await project.publish(graph("Busy", nodes, ["start > slow > end", "start > ask > end"])),
    );
    const seen = await api.until(run, (it) => stepOf(it, "ask")?.status === "waiting");
    expect(seen.status).toBe("running");
    await api.answer((await project.tasks())[0]);
    await api.until(run, (it) => stepOf(it, "ask").status === "succeeded");
    release.open();
    expect((await api.final(run)).status).toBe("succeeded");
  });

  it("loses no answer that races with its run being parked, under For Each", async () => {
    const project = await api.project();
    await project.publish(
      line("Item", [start(fields({ n: "integer" })), humanTask("ask"), end("{{ input.n }}")]),
    );
    const each = line("Each", [
      start(fields({ list: "array" })),
      forEach("item", { concurrency: 3 }),
    ]);
    const list = [...Array(12).keys()];
    const run = await api.start(await project.publish(each), { list });
    for (let answered = 0; answered < list.length;)
      answered += (await Promise.all((await project.tasks()).map((it) => api.answer(it)))).length;
    expect((await api.final(run)).output.results).toEqual(list);
  });

  it("waits as a Supervisor's worker", async () => {
    const project = await api.project();
    await project.model(byPurpose({ routing: picks("ask") }));
    const boss = supervisor("boss", ["ask"]);
    const nodes = [start(), boss, humanTask("ask", { description: "Approves it" }), end()];
    const run = await project.run(graph("Team", nodes, ["start > boss > end"]));
    expect(statuses(run)).toMatchObject({ boss: "waiting", ask: "waiting" });
    await api.answer((await project.tasks())[0]);
    expect((await api.final(run)).status).toBe("succeeded");
  });

  it("times out down its branch, and fails on an outcome that has no edge", async () => {
    const project = await api.project();
    const nodes = [start(), humanTask("ask", { timeout_hours: 1 }), end()];
    const workflow = await project.publish(graph("Due", nodes, ["start > ask:timed_out > end"]));
    const [unseen, late, rejected] = [
      await api.run(workflow),
      await api.run(workflow),
      await api.run(workflow),
    ];
    const taskOf = async (run) => (await project.tasks(`execution_id=${run.id}`))[0];
    const tooLate = await taskOf(late);
    await api.answer(await taskOf(rejected), "rejected");
    await sql(
      "UPDATE waits SET due_at = now() - interval '1 second' WHERE execution_id = ANY($1)",
      [unseen.id, late.id],
    );
    expect((await api.answer(tooLate)).body.error.message).toBe("This task has timed out.");
    for (const run of [unseen, late])
      expect((await api.final(run)).output).toEqual({
        decision: "timed_out",
        values: {},
        by: null,
      });
    expect((await api.final(rejected)).error.code).toBe("unhandled_branch");
  });

  it("is cancelled with its run, which wakes the run above, and goes with its project", async () => {
    const project = await api.project();
    await project.publish(line("Child", [humanTask("ask")]));
    const parent = await project.publish(
      line("Parent", [subWorkflow("child", { input: { message: "hi" } })]),
    );
    const [first, second] = [await api.run(parent), await api.run(parent)];
    const tasks = await project.tasks();
    await api.ok("POST", `/executions/${first.id}/cancel`);
    await api.ok("POST", `/executions/${second.children[0].id}/cancel`);
    expect((await api.final(second)).status).toBe("failed");
    expect(await project.tasks("status=cancelled")).toHaveLength(2);
    for (const task of tasks) expect((await api.answer(task)).status).toBe(409);

    const third = await api.run(parent);
    await api.ok("DELETE", `/projects/${project.id}`);
    expect(await sql("SELECT FROM tasks WHERE project_id = $1", project.id)).toEqual([]);
    expect(
      await sql(
        "SELECT FROM dbos.operation_outputs WHERE workflow_uuid = $1",
        third.children[0].id,
      ),
    ).toEqual([]);
  });

  it("notifies once, and stands if that fails", async () => {
    const [project, service] = [await api.project(), await startService(() => ({ status: 400 }))];
    const notice = start(fields({ title: "string", assignee: "string", url: "string" }));
    await project.publish(
      line("Tell", [notice, http("post", service.url, { method: "POST", body: "{{ input }}" })]),
    );
    const run = await project.run(line("Ask", [humanTask("ask", { notify_workflow_id: "tell" })]));
    const [task] = await project.tasks();
    await api.answer(task);
    expect(await api.final(run)).toMatchObject({
      status: "succeeded",
      warnings: [{ code: "notify_failed" }],
    });
    const url = expect.stringContaining(`/projects/${project.id}/tasks/${task.id}`);
    expect(service.requests.map(({ body }) => JSON.parse(body))).toEqual([
      { title: "ask", assignee: "admin", url },
    ]);
  });

  it("replays an agent before it to the same answer, though that agent's time has run out since", async () => {
    const project = await api.project();
    const model = await project.model(byPurpose({ turn: turns([call("uc_echo")]) }));
    await project.publish(line("Echo"));
    const nodes = [superAgent(), humanTask("ask"), end("{{ agent.response }}")];
    const run = await project.run(line("Door", nodes));
    await ageAgentByAYear(run);
    await api.answer((await project.tasks())[0]);
    const { response } = stepOf(run, "agent").output;
    expect(await api.final(run)).toMatchObject({ status: "succeeded", output: response });
    expect(model.requests.filter(({ purpose }) => purpose === "turn")).toHaveLength(2);
  });

  it("is for its assignee alone, who may read its attachments and answer with a file", async () => {
    const project = await api.project();
    const [ann, bob] = [await member(project, "member"), await member(project, "builder")];
    const config = {
      assignee: "{{ input.to }}",
      attachments: ["input.doc"],
      form: fields({ proof: "file" }),
    };
    const workflow = await project.publish(
      line("Sign", [start(fields({ to: "string", doc: "file" })), humanTask("ask", config)]),
    );
    const [doc, other] = [await project.upload("a.txt", "A"), await project.upload("b.txt", "B")];
    const input = { to: ann.email.toUpperCase(), doc: doc.id };
    const run = await api.run(workflow, input, { user_id: "somebody" });
    const [task] = (await listTasks(ann, project.id, {})).data;
    expect(await getFile(ann, doc.id)).toMatchObject({ name: "a.txt" });
    expect((await listTasks(bob, project.id, {})).data).toEqual([]);
    const answer = (actor, { id }) =>
      completeTask(actor, task.id, { decision: "approved", values: { proof: id } });
    for (const ask of [
      () => getFile(bob, doc.id),
      () => getTask(bob, task.id),
      () => answer(bob, doc),
    ])
      await expect(ask()).rejects.toMatchObject({ status: 404 });
    await expect(answer(ann, other)).rejects.toMatchObject({ status: 422 });
    await answer(ann, doc);
    expect((await api.final(run)).output).toMatchObject({
      values: { proof: { name: "a.txt" } },
      by: ann.email,
    });

    await api.run(workflow, { to: "builder", doc: doc.id });
    expect((await listTasks(bob, project.id, {})).data).toHaveLength(1);
    expect((await listTasks(ann, project.id, {})).data).toEqual([]);
    const lost = await api.run(workflow, { to: "nobody@example.com", doc: doc.id });
    expect(lost.error).toMatchObject({ code: "unknown_assignee" });
  });
});

describe("an approval", () => {
  const pay = (to) => call("uc_pay", { message: to });

  it("lets one call of a turn run and sends the other's rejection to the model", async () => {
    const project = await api.project();
    const model = await project.model(byPurpose({ turn: turns([pay("a"), pay("b")], [pay("c")]) }));
    await project.publish(line("Pay"));
    const door = superAgent({ approval_capability_ids: ["pay"], max_capability_calls: 2 });
    const run = await project.run(line("Door", [door]), undefined, { user_id: "u-1" });
    const taskFor = async (to) =>
      (await project.tasks("user_id=u-1")).find((it) => it.call.arguments.message === to);
    const asked = await api.spans(run, "agent", "call");
    expect(asked).toMatchObject([{ status: "waiting" }, { status: "waiting" }]);
    const [a, b] = [await taskFor("a"), await taskFor("b")];
    expect(a).toMatchObject({ kind: "approval", call: { span_id: asked[0].id } });

    expect((await api.answer(b, "approved", { user_id: "u-2" })).status).toBe(404);
    await api.answer(b, "approved", { user_id: "u-1" });
    expect((await waiting(run)).children).toMatchObject([{ status: "succeeded" }]);
    await api.answer(a, "rejected", { user_id: "u-1" });
    await waiting(run);
    await api.answer(await taskFor("c"));

    const done = await api.final(run);
    const by = (status) => ({ approval: { status, by: "u-1" } });
    expect(await api.spans(done, "agent", "call")).toMatchObject([
      { status: "refused", child_id: null, data: by("rejected") },
      { status: "succeeded", child_id: done.children[0].id, data: by("approved") },
      { status: "succeeded" },
    ]);
    const turnsAsked = model.requests.filter(({ purpose }) => purpose === "turn");
    expect(turnsAsked).toHaveLength(3);
    expect(turnsAsked[1].toolResults[0]).toContain("rejected it");
  });

  it("is its user's, stops every clock for a year, and leaves the memory pass for the end", async () => {
    const project = await api.project();
    const memory = remembers(["preference", "Prefers short answers"]);
    const model = await project.model(byPurpose({ turn: turns([pay("a")]), memory }));
    await project.publish(line("Pay"));
    const [ann, bob] = [await member(project, "member"), await member(project, "builder")];
    const door = line("Door", [
      superAgent({ approval_capability_ids: ["pay"] }),
      humanTask("after"),
    ]);
    const body = { input: { message: "hi" }, wait: true };
    const run = await startExecution(ann, (await project.publish(door)).id, body, {
      trigger: "chat",
    });
    expect((await listTasks(bob, project.id, {})).data).toEqual([]);
    const [task] = (await listTasks(ann, project.id, {})).data;

    await ageByAYear(run);
    await completeTask(ann, task.id, { decision: "approved" });
    expect(statuses(await waiting(run))).toMatchObject({ agent: "succeeded", after: "waiting" });
    const followUps = "SELECT status FROM dbos.workflow_status WHERE workflow_uuid LIKE $1";
    const step = stepOf(await api.execution(run), "agent");
    await expect
      .poll(() => sql(followUps, `${step.id}:%`), { timeout: 20_000 })
      .toEqual([{ status: "CANCELLED" }]);
    await api.answer((await project.tasks())[0]);
    await expect
      .poll(() => sql(followUps, `${step.id}:%`), { timeout: 20_000 })
      .toEqual([{ status: "SUCCESS" }]);
    expect((await api.execution(run)).status).toBe("succeeded");
    expect(model.requests.filter(({ purpose }) => purpose === "memory")).toHaveLength(1);
  });
});
