import { describe, expect, it } from "vitest";
import { GAP_TOOL } from "@/lib/ai/agent/report-gap";
import { pruneRuns } from "@/lib/engine/records/erase";
import { startExecution } from "@/lib/features/executions/start";
import { reportFailures } from "@/lib/features/failures/report-failures";
import { completeTask } from "@/lib/features/tasks/complete";
import { startTriggeredRun } from "@/lib/features/triggers/start-run";
import { prisma } from "@/lib/platform/db/client";
import { newMember } from "@/test/accounts";
import type { Body, Project } from "@/test/api-client";
import { columnsHolding } from "@/test/database-scan";
import { call, fields, forEach, graph, http, humanTask, line, remembers } from "@/test/documents";
import { start, subWorkflow, turns } from "@/test/documents";
import { newSet } from "@/test/evaluations";
import { memoryDoor } from "@/test/memory";
import { useRuntime } from "@/test/runtime";
import { gate, NEVER, startService } from "@/test/web-service";

const api = useRuntime();

const DAY_MS = 86_400_000;
const passOn = { input: { message: "{{ input.message }}" } };
const fail = { id: "stop", type: "fail", config: { message: "No {{ input.message }}." } };
const failing = graph("Failing", [start(), fail], ["start > stop"]);
const keep = (id: string, key: string, value: unknown) => ({
  id,
  type: "store",
  config: { operation: "set", key, value },
});
const makeFile = {
  id: "file",
  type: "make_file",
  config: { format: "text", file_name: "note.txt", content: "{{ input.message }}" },
};

const dataOf = ({ id }: Project, user: string): string =>
  `/projects/${id}/users/${encodeURIComponent(user)}/data`;
const exists = async ({ id }: Body): Promise<boolean> =>
  (await prisma().execution.count({ where: { id } })) > 0;
const waiting = (run: Body): Promise<Body> => api.until(run, ({ status }) => status === "waiting");

async function handleFailures(project: Project, nodes = [makeFile]): Promise<void> {
  const handler = await project.publish(line("Handler", nodes));
  await api.ok("PATCH", `/projects/${project.id}`, { on_failure_workflow_id: handler.id });
}

async function reportOf({ id }: Body): Promise<Body> {
  await reportFailures();
  return api.final(await prisma().execution.findFirstOrThrow({ where: { sourceId: id } }));
}

describe("erasing a person", () => {
  it("leaves their words in no column of any table, and those of others where they were", async () => {
    const { project, scripts, ask, door } = await memoryDoor(api);
    const reached = gate();
    const service = await startService(({ url }) => {
      if (!url.startsWith("/hang")) return;
      reached.open();
      return NEVER;
    });
    const tell = (id: string) => http(id, `${service.url}/${id}?q={{ input.message }}`);
    const branches = [start(), tell("one"), tell("two"), { id: "end", type: "end" }];
    const child = await project.publish(
      graph("Tell", branches, ["start > one > end", "start > two > end"]),
    );
    const each = forEach(child.id, { item_field: "message" });
    const stores = [
      keep("note", "note:{{ user.id }}", "{{ input.message }}"),
      keep("count", "count", 7),
    ];
    const task = humanTask("ask", { title: "{{ input.message }}" });
    const workflows = {
      loop: await project.publish(line("Loop", [start(fields({ list: "array" })), each])),
      note: await project.publish(line("Note", [makeFile, ...stores])),
      waits: await project.publish(line("Waits", [subWorkflow(child.id, passOn), task])),
      hangs: await project.publish(line("Hangs", [tell("first"), tell("hang")])),
      fails: await project.publish(failing),
    };
    await handleFailures(project);

    async function live(user_id: string, word: string): Promise<Body[]> {
      const input = { message: `I keep a ${word}` };
      scripts.turn = turns([call("uc_tell", input), call(GAP_TOOL.name, { need: word })], {
        text: `A ${word}!`,
      });
      scripts.memory = remembers(["preference", `Likes to keep a ${word}.`]);
      const own = await project.upload(`${word}.txt`, word, { user_id });
      const nobodys = await project.upload("sent.txt", word);
      const more = { user_id, conversation_id: word, user_attributes: { pet: word } };
      const asked = await ask(input.message, { ...more, attachments: [own.id, nobodys.id] });
      await api.ok("POST", `/executions/${asked.id}/feedback`, { rating: "down", comment: word });
      const set = await newSet(project, door);
      await set.addRuns([asked]);
      await set.evaluate();
      await api.run(workflows.loop, { list: [word] }, { user_id });
      const noted = await api.run(workflows.note, input, { user_id });
      await api.ok("POST", `/executions/${noted.id}/replay`, { wait: true });
      const failed = await api.run(workflows.fails, input, { user_id });
      await reportOf(failed);
      const waits = await waiting(await api.start(workflows.waits, input, { user_id }));
      const task = (await project.tasks()).find(({ execution_id }) => execution_id === waits.id);
      await api.ok("POST", `/tasks/${task.id}/reassign`, { assignee: "builder" });
      return [asked, failed, waits];
    }
    const ann = "ann/1@example.com";
    const bobs = await live("bob", "porcupine");
    const bobsPlaces = await columnsHolding("porcupine");
    const [, failed] = await live(ann, "salamander");
    await api.start(workflows.hangs, { message: "salamander" }, { user_id: ann });
    await reached.opened;

    // Its reviewer took out the user, and left the words. It fails, so its name is listed.
    const test = { name: "salamander", input: { message: "salamander" }, expect: {} };
    await api.ok("POST", `/executions/${failed.id}/save-as-test`, { test });
    await api.ok("POST", `/workflows/${workflows.fails.id}/publish`, { force: true });
    const onTheVersion = await api.run(workflows.fails, { message: "x" }, { user_id: "bob" });
    // The report of its failure outlives it.
    await prisma().execution.delete({ where: { id: failed.id } });

    expect(await columnsHolding("salamander")).toEqual(
      expect.arrayContaining([
        ...["dbos.operation_outputs.output", "dbos.workflow_output.output", "file_chunks.bytes"],
        ...["conversations.title", "memories.content", "tasks.content", "store_entries.value"],
        ...["workflows.draft", "snapshots.document", "versions.failed_tests"],
        ...["audit_entries.details", "feedback.comment", "gap_reports.need"],
        ...["evaluation_cases.content", "evaluation_results.content"],
      ]),
    );
    const counts = { conversations: 1, tests: 1, store_entries: 1, other_runs: 0 };
    expect(await api.ok("GET", `${dataOf(project, ann)}/summary`)).toMatchObject(counts);
    const exported = await api.ok("GET", dataOf(project, ann));
    expect(JSON.stringify(exported)).not.toContain("porcupine");
    for (const list of ["executions", "steps", "turns", "memories", "tasks", "tests", "feedback"])
      expect(JSON.stringify(exported[list]), list).toContain("salamander");
    const upload = exported.files.find(({ name }: Body) => name === "salamander.txt");
    expect(atob(upload.base64)).toBe("salamander");

    const paid = { projectId: project.id, month: "2030-01", keyId: "", depth: 1, cost: 1 };
    await prisma().spending.create({ data: { ...paid, payerKind: "external", payerId: ann } });

    await api.ok("DELETE", dataOf(project, ann));

    await service.requests.find(({ url }) => url.startsWith("/hang"))!.closed;
    expect(await columnsHolding("salamander")).toEqual([]);
    expect(await columnsHolding(ann)).toEqual([
      "audit_entries.subject_id",
      "audit_entries.subject_name",
    ]);
    expect(await columnsHolding("porcupine")).toEqual(expect.arrayContaining(bobsPlaces));
    expect(await Promise.all(bobs.map(exists))).toEqual([true, true, true]);
    expect((await api.ok("GET", `/projects/${project.id}/store/count`)).value).toBe(7);
    for (const path of [
      `/executions/${onTheVersion.id}/snapshot`,
      `/workflows/${workflows.fails.id}/versions/2`,
    ])
      expect(JSON.stringify(await api.ok("GET", path))).not.toContain("salamander");
    expect((await api.run(door)).status).toBe("succeeded");
    const { data } = await api.ok("GET", `/projects/${project.id}/audit-log?action=person`);
    expect(data).toMatchObject([
      { action: "person.erased", subject: { id: ann }, details: counts },
      { action: "person.exported" },
    ]);
  });

  it("takes the runs in which a member typed an answer or that their mail started, and asks first if one is unfinished", async () => {
    const project = await api.project();
    const { id, email, actor } = await newMember(project, "member");
    const asks = (name: string) =>
      humanTask(name, { assignee: email, form: fields({ "why?": "string" }) });
    const once = await project.publish(line("Once", [asks("once")]));
    const twice = await project.publish(line("Twice", [asks("twice"), humanTask("then")]));
    const echo = await project.publish(line("Echo"));
    async function answered(workflow: Body, values: object): Promise<Body> {
      const run = await waiting(await api.start(workflow));
      const task = (await project.tasks()).find(({ execution_id }) => execution_id === run.id);
      await completeTask(actor, task.id, { decision: "approved", values });
      return api.until(run, ({ steps }) => steps.length > 2);
    }
    const input = { message: "chinchilla" };
    const mailed = (from: string, given = input) =>
      startTriggeredRun(
        { workflowId: echo.id, id: "mail" },
        { type: "email", name: null, headers: { from, to: email }, input: async () => given },
      );
    const going = await answered(twice, { why: "chinchilla" });
    const theirs = [
      await answered(once, { why: "chinchilla" }),
      await mailed(`Me <${email.toUpperCase()}>`),
      await api.run(echo, input, { user_id: email }),
      await startExecution(actor, echo.id, { input, wait: true }, { trigger: "chat" }),
    ];
    const kept = [
      await answered(once, {}),
      await mailed(`x${email}`, { message: "hi" }),
      await api.run(echo, undefined, { user_id: id }),
    ];
    await Promise.all([...theirs, ...kept].map((run) => api.final(run)));

    const refusal = await api.call("DELETE", dataOf(project, id));
    expect(refusal).toMatchObject({ status: 409, body: { error: { code: "in_use" } } });
    expect(await Promise.all([going, ...theirs].map(exists))).not.toContain(false);
    expect((await api.ok("GET", dataOf(project, id))).task_answers).toHaveLength(3);

    await api.ok("DELETE", `${dataOf(project, id)}?force=true`);
    expect(await columnsHolding("chinchilla")).toEqual([]);
    expect(await Promise.all(kept.map(exists))).not.toContain(false);
    await api.ok("DELETE", `${dataOf(project, id)}?user_kind=external`);
    expect(await exists(kept[2])).toBe(false);

    const accounts = () => prisma().user.count({ where: { id } });
    expect(await accounts()).toBe(1);
    await api.ok("DELETE", `/projects/${project.id}/members/${id}`);
    const stranger = dataOf(await api.project(), id);
    expect(JSON.stringify(await api.ok("GET", stranger))).not.toContain(email);
    await api.ok("DELETE", stranger);
    expect(await accounts()).toBe(1);
    await api.ok("DELETE", dataOf(project, id));
    expect(await accounts()).toBe(0);
  });

  it("keeps nothing of a memory pass that was under way", async () => {
    const { project, scripts, door, model, ask } = await memoryDoor(api);
    const [asked, erased] = [gate(), gate()];
    scripts.memory = async (request) => {
      asked.open();
      await erased.opened;
      return remembers(["preference", "Likes a marmoset."])(request);
    };
    await api.start(door, { message: "I like a marmoset" }, { user_id: "ann" });
    await asked.opened;
    await api.ok("DELETE", dataOf(project, "ann"));
    erased.open();
    await model.requests.at(-1)!.closed;
    // A whole run with its own pass outlasts what was left of the first.
    delete scripts.memory;
    await ask("hi", { user_id: "bob" });
    expect(await columnsHolding("marmoset")).toEqual([]);
  });

  it("stays within its project", async () => {
    const [project, other] = [await api.project(), await api.project()];
    const run = await other.run(line("Echo"), undefined, { user_id: "ann" });
    const file = await other.upload("a.txt", "a", { user_id: "ann" });
    expect((await api.ok("GET", dataOf(project, "ann"))).executions).toEqual([]);
    await api.ok("DELETE", dataOf(project, "ann"));
    expect(await exists(run)).toBe(true);
    expect((await api.download(file)).status).toBe(200);
  });
});

it("deletes a run with its children, replays, report, memory and the title that it gave", async () => {
  const { project, scripts, ask } = await memoryDoor(api);
  const more = { user_id: "ann", conversation_id: "one" };
  scripts.turn = turns([call("uc_leave", { message: "armadillo" })]);
  scripts.memory = remembers(["preference", "Likes an armadillo."]);
  const asked = await ask("I like an armadillo", more);
  const fails = await project.publish(failing);
  await handleFailures(project);
  const failed = await api.run(fails, { message: "armadillo" }, more);
  const later = await api.run(fails, { message: "Later" }, more);
  await reportOf(failed);
  await api.ok("POST", `/executions/${failed.id}/replay`, { wait: true });

  const refusal = await api.call("DELETE", `/executions/${asked.children[0].id}`);
  expect(refusal).toMatchObject({ status: 422, body: { error: { code: "child_run" } } });
  for (const { id } of [asked, failed]) await api.ok("DELETE", `/executions/${id}`);

  expect(await columnsHolding("armadillo")).toEqual([]);
  expect(await exists(later)).toBe(true);
  const conversations = await prisma().conversation.findMany({ where: { projectId: project.id } });
  expect(conversations).toMatchObject([{ title: "Later" }]);
  expect((await api.call("DELETE", `/executions/${asked.id}`)).status).toBe(404);
});

it("keeps a tree of runs for the shortest time that its workflows set, and else for the instance's", async () => {
  const project = await api.project();
  const brief = await project.publish(line("Brief"));
  const long = await project.publish(line("Long"));
  const caller = await project.publish(line("Caller", [subWorkflow(brief.id, passOn)]));
  const waits = await project.publish(
    line("Waits", [subWorkflow(brief.id, passOn), humanTask("ask")]),
  );
  const set = ({ id }: Body, days: unknown) =>
    api.call("PUT", `/workflows/${id}/retention`, { days });
  await Promise.all([set(brief, 2), set(long, 100), set(caller, 100), set(waits, 5)]);
  await set(waits, null);
  expect((await set(brief, 0)).status).toBe(422);
  const runs = {
    brief: await api.run(brief),
    caller: await api.run(caller),
    long: await api.run(long),
    usual: await project.run(line("Usual")),
    unfinished: await waiting(await api.start(waits)),
  };
  await api.ok("DELETE", `/workflows/${long.id}`);
  async function keptAfter(days: number): Promise<string[]> {
    await pruneRuns(30, Date.now() + days * DAY_MS);
    const kept = await Promise.all(Object.values(runs).map(exists));
    return Object.keys(runs).filter((_, index) => kept[index]);
  }
  expect(await keptAfter(1)).toEqual(Object.keys(runs));
  expect(await keptAfter(3)).toEqual(["long", "usual", "unfinished"]);
  expect(await keptAfter(31)).toEqual(["long", "unfinished"]);
  expect(await keptAfter(101)).toEqual(["unfinished"]);
});
