import { describe, expect, it } from "vitest";
import { historyOf } from "@/lib/ai/agent/history";
import { eraseRunsFinishedBefore } from "@/lib/engine/records/erase";
import { followExecution } from "@/lib/features/executions/events";
import { cancelExecution } from "@/lib/features/executions/read";
import { startExecution } from "@/lib/features/executions/start";
import { storeFile } from "@/lib/files/stored/store";
import { prisma } from "@/lib/platform/db/client";
import { agent, call, end, fields, line, set, start, superAgent, turns } from "@/test/documents";
import { follow, streamed, textOf } from "@/test/events";
import { member } from "@/test/member";
import { useRuntime } from "@/test/runtime";
import { gate, NEVER } from "@/test/web-service";
import { deleteConversation, getConversation, listConversations } from "./conversations";
import { sendMessage } from "./send";

const api = useRuntime();

const door = () => line("Door", [superAgent({ memory_enabled: false })]);
const labels = (events) =>
  events
    .filter(({ event }) => event !== "text")
    .map(({ event, data }) => `${data.node_id ?? data.name ?? event} ${data.status}`);

async function factsOf({ id }) {
  const { context } = await prisma().execution.findUniqueOrThrow({ where: { id } });
  return { id, ...context };
}

const send = (workflow, body) =>
  api.ok("POST", `/workflows/${workflow.id}/messages`, { wait: true, ...body });

describe("a conversation", () => {
  it("is listed, searched, renamed and deleted, and gives its history", async () => {
    const project = await api.project();
    const question = { type: "string", examples: ["Why?"] };
    const echo = await project.publish(line("Echo", [start(fields({ question }))]));
    const sum = await project.publish(line("Sum", [start(fields({ a: "number" }))]));
    await project.publish(line("Closed", [], { access: { via: ["api"] } }));
    const list = (query) => api.ok("GET", `/projects/${project.id}/conversations?${query}`);
    expect((await api.ok("GET", `/projects/${project.id}/chat-workflows`)).data).toMatchObject([
      { name: "Echo", suggestions: ["Why?"], remembers: false },
    ]);
    await expect(send(sum, { message: "1" })).rejects.toThrow("takes_no_message");
    await expect(send(echo, { message: " " })).rejects.toThrow("must not be empty");

    const { id } = await api.ok("POST", `/workflows/${echo.id}/conversations`);
    await send(echo, { conversation_id: id, message: "First\nline" });
    const last = await api.run(echo, { question: "100% \0" }, { conversation_id: id });
    const other = await send(echo, { message: "Other" });

    expect(await api.ok("GET", `/conversations/${id}`)).toMatchObject({
      title: "First line",
      turns: [{ message: "First\nline", answer: "First\nline" }, { execution_id: last.id }],
    });
    expect(await historyOf(await factsOf(last))).toEqual([
      { message: "First\nline", answer: "First\nline", calls: [] },
    ]);
    const page = await list("limit=1");
    expect(page.data).toMatchObject([{ id: other.conversation_id, title: "Other", key: null }]);
    expect((await list(`cursor=${page.next_cursor}`)).data).toMatchObject([{ id }]);
    expect((await list("search=%25&workflow_id=echo")).data).toMatchObject([{ id }]);
    const runs = await api.ok("GET", `/projects/${project.id}/executions?conversation_id=${id}`);
    expect(runs.data.map((run) => run.conversation_id)).toEqual([id, id]);
    expect((await api.ok("PATCH", `/conversations/${id}`, { title: "New" })).title).toBe("New");
    await api.ok("DELETE", `/conversations/${id}`);
    expect((await api.call("GET", `/conversations/${id}`)).status).toBe(404);
  });

  it("is apart from another user's of the same name, and from one whose id was borrowed", async () => {
    const project = await api.project();
    const echo = await project.publish(line("Echo"));
    const say = (user_id, message, conversation_id = "trip") =>
      api.run(echo, { message }, { user_id, conversation_id });
    const heard = async (run) => (await historyOf(await factsOf(run))).map((it) => it.message);
    await Promise.all([say("ann", "Ann's"), say("bob", "Bob's")]);

    const again = await say("ann", "more");
    const { conversationId } = await factsOf(again);

    expect([again.conversation_id, await heard(again)]).toEqual(["trip", ["Ann's"]]);
    expect(await heard(await say("bob", "more"))).toEqual(["Bob's"]);
    expect(await heard(await say("bob", "hers?", conversationId))).toEqual([]);
    expect(await heard(await say("ann", "by id", conversationId))).toEqual(["Ann's", "more"]);
  });

  it("takes one turn at a time, and a member may stop their own and see no other", async () => {
    const project = await api.project();
    await project.model(() => NEVER);
    const workflow = await project.publish(door());
    const [ann, bob] = [await member(project), await member(project)];
    const body = { input: { message: "hi" }, conversation_id: "race" };
    const tries = await Promise.allSettled(
      Array.from({ length: 6 }, () => startExecution(ann, workflow.id, body, { trigger: "chat" })),
    );
    expect(tries.flatMap(({ reason }) => reason?.code ?? [])).toEqual(
      Array(5).fill("turn_in_progress"),
    );
    expect(await prisma().execution.count({ where: { projectId: project.id } })).toBe(1);

    const [{ id }] = (await listConversations(ann, project.id)).data;
    const [{ execution_id }] = (await getConversation(ann, id)).turns;
    const next = { conversation_id: id, message: "again" };
    expect((await listConversations(bob, project.id)).data).toEqual([]);
    for (const attempt of [
      () => getConversation(bob, id),
      () => deleteConversation(bob, id),
      () => sendMessage(bob, workflow.id, next, "chat"),
      () => followExecution(bob, execution_id),
    ])
      await expect(attempt()).rejects.toMatchObject({ status: 404 });

    await cancelExecution(ann, execution_id);
    const second = { id: (await sendMessage(ann, workflow.id, next, "chat")).execution_id };
    expect(await historyOf(await factsOf(second))).toEqual([]);
    await deleteConversation(ann, id);
    expect((await api.execution(second)).status).toBe("cancelled");
  });

  it("keeps its files while they exist, and fills a file field from them", async () => {
    const project = await api.project();
    const schema = fields({ message: "string", report: "file" });
    const reader = await project.publish(
      line("Reader", [start(schema), end("{{ input.report.name }}")]),
    );
    const file = (name) =>
      storeFile(
        { projectId: project.id, owner: null, name, mediaType: "text/plain" },
        Buffer.from("x"),
      );
    const [a, b] = [await file("a.txt"), await file("b.txt")];
    await expect(send(reader, { message: "none" })).rejects.toThrow("attachment_required");

    const { conversation_id } = await send(reader, { message: "", attachments: [a.id] });
    const second = await send(reader, { conversation_id, message: "2", attachments: [b.id] });
    await prisma().file.delete({ where: { id: b.id } });
    const third = await send(reader, { conversation_id, message: "3" });

    expect((await factsOf({ id: second.execution_id })).attachments).toEqual([a, b]);
    expect((await factsOf({ id: third.execution_id })).attachments).toEqual([a]);
    expect(await api.ok("GET", `/conversations/${conversation_id}`)).toMatchObject({
      title: "a.txt",
      turns: [
        { attachments: [a], answer: "a.txt" },
        { attachments: [b], answer: "b.txt" },
        { attachments: [], answer: "a.txt" },
      ],
    });
  });
});

describe("the events of a run", () => {
  it("go on after a page is closed, with the text so far and nothing twice", async () => {
    const project = await api.project();
    const rest = gate();
    await project.model(turns([call("uc_big")], streamed("Hel", "lo ", rest.opened, "world")));
    await project.publish(line("Big", [end({ text: "x".repeat(15_000) })]));
    const run = await api.start(await project.publish(door()));

    const page = await follow(api, run);
    const before = await page.until(
      (events) => textOf(events) === "Hello " && labels(events).includes("uc_big succeeded"),
    );
    await page.close();
    const reloaded = await follow(api, run, before.findLast(({ id }) => id).id);
    await reloaded.untilText("Hello ");
    rest.open();
    const after = await reloaded.until();

    expect(labels(before).slice(0, 2)).toEqual(["start succeeded", "agent running"]);
    expect(before.findLast(({ event }) => event === "call").data.data.output.text).toHaveLength(
      10_001,
    );
    expect(labels(after)).toEqual(["agent succeeded", "end succeeded", "done succeeded"]);
    expect(textOf(after)).toBe("Hello world");
    expect(after.at(-1).data.output).toEqual({ response: "Hello world" });
  });

  it("replay a finished run from any event, and then tell a browser to stop", async () => {
    const project = await api.project();
    await project.model(turns([call("uc_echo")]));
    await project.publish(line("Echo"));
    const run = await project.run(line("Door", [set("a", { message: "hi" }), superAgent()]));
    const all = await (await follow(api, run)).until();
    expect(labels(all)).toEqual(
      ["start", "a", "uc_echo", "agent", "end", "done"].map((name) => `${name} succeeded`),
    );
    for (const [index, { id }] of all.slice(0, -1).entries())
      expect(await (await follow(api, run, id)).until()).toEqual(all.slice(index + 1));
    const from = (id) => api.call("GET", `/executions/${run.id}/events?last_event_id=${id}`);
    expect([(await from("done")).status, (await from("x")).status]).toEqual([204, 400]);
  });

  it("close what was open at a cancel, and leave out what a child says", async () => {
    const project = await api.project();
    await project.model(({ toolNames }) =>
      toolNames.includes("uc_slow") ? { calls: [call("uc_slow")] } : streamed("Inner", NEVER),
    );
    await project.publish(line("Slow", [agent()]));
    const run = await api.start(await project.publish(door()));
    const outer = await follow(api, run);
    const { children } = await api.until(run, ({ children }) => children.length > 0);
    await (await follow(api, children[0])).untilText("Inner");
    await outer.until((events) => labels(events).includes("uc_slow running"));

    await api.ok("POST", `/executions/${run.id}/cancel`);

    const events = await outer.until();
    expect(labels(events).slice(-3)).toEqual([
      "uc_slow cancelled",
      "agent cancelled",
      "done cancelled",
    ]);
    expect(textOf(events)).toBe("");
  });

  it("show a member the answer and who was called, and nothing of the steps", async () => {
    const project = await api.project();
    const [following, heard] = [gate(), gate()];
    const answer = turns([call("uc_echo", { message: "secret" })], streamed("Open", heard.opened));
    await project.model((request) =>
      request.index === 0 ? streamed(following.opened, "secret") : answer(request),
    );
    await project.publish(line("Echo"));
    const nodes = [{ ...agent(), id: "triage" }, superAgent({ memory_enabled: false })];
    const workflow = await project.publish(line("Door", nodes));
    const ann = await member(project);
    const { execution_id } = await sendMessage(ann, workflow.id, { message: "hi" }, "chat");

    const events = [];
    for await (const event of (await followExecution(ann, execution_id))(
      new AbortController().signal,
    )) {
      following.open();
      if (event) events.push(event);
      if (textOf(events) === "Open") heard.open();
    }

    expect(labels(events).slice(-2)).toEqual(["uc_echo succeeded", "done succeeded"]);
    expect(events.map(({ event }) => event)).not.toContain("step");
    expect(JSON.stringify(events)).not.toContain("secret");
  });
});

describe("an Idempotency-Key", () => {
  const sendOnce = (workflow, body) =>
    api.call(
      "POST",
      `/workflows/${workflow.id}/messages`,
      { wait: true, ...body },
      { "idempotency-key": "once" },
    );

  it("finds its turn again after a later file has come", async () => {
    const project = await api.project();
    const reader = line("Reader", [start(fields({ message: "string", doc: "file" }))]);
    const workflow = await project.publish(reader);
    const body = { conversation_id: "thread", message: "Read it" };
    const attach = async (name) =>
      send(workflow, { ...body, attachments: [(await project.upload(name, "Text")).id] });
    await attach("first.txt");
    const first = await sendOnce(workflow, body);
    await attach("second.txt");
    expect(await sendOnce(workflow, body)).toEqual({ status: 201, body: first.body });
    expect((await sendOnce(workflow, { ...body, message: "Other" })).status).toBe(409);
  });

  it("of a pruned run opens nobody else's conversation, which goes with its last turn", async () => {
    const workflow = await (await api.project()).publish(line("Echo"));
    const prune = async ({ execution_id: id }) => {
      await prisma().execution.update({ where: { id }, data: { finishedAt: new Date(0) } });
      await prisma().conversation.updateMany({
        where: { workflowId: workflow.id },
        data: { updatedAt: new Date(0) },
      });
      await eraseRunsFinishedBefore(new Date(1));
    };
    const { body: first } = await sendOnce(workflow, { message: "one", user_id: "ann" });
    const { conversation_id } = first;
    const second = await send(workflow, { message: "two", user_id: "ann", conversation_id });
    await prune(first);
    await sendOnce(workflow, { message: "three", user_id: "bob" });
    const path = `/conversations/${conversation_id}`;
    expect((await api.ok("GET", path)).turns).toMatchObject([{ message: "two" }]);
    await prune(second);
    expect((await api.call("GET", path)).status).toBe(404);
  });
});
