import { describe, expect, test } from "vitest";
import { listConversations } from "@/lib/features/conversations/conversations";
import { instanceActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import { settings } from "@/lib/platform/settings/settings";
import { resumeInstance } from "@/lib/projects/hold";
import { testSettings } from "@/test/database";
import { call, end, humanTask, line, superAgent, turns } from "@/test/documents";
import { newCollection } from "@/test/knowledge";
import type { Script } from "@/test/model-server";
import { useRuntime } from "@/test/runtime";
import { allAnswered, answerInSlack, useSlack } from "@/test/slack-project";
import { markupIn, partsOfType } from "@/test/slack-rules";
import { gate, startService } from "@/test/web-service";

const api = useRuntime({ intervals: { ...testSettings().intervals, sweep: 60 } });
const ECHO = line("Echo", [end("{{ user.email }} said {{ input.message }}")]);

const door = superAgent({ memory_enabled: false });
const echo = async () => answerInSlack(await api.project(), ECHO);

/** Repeats all that its user has said in the conversation. */
const recalls: Script = ({ body }) => {
  const said = body.messages.filter(({ role }) => role === "user").map(({ content }) => content);
  return {
    text: `Heard: ${said
      .join()
      .match(/\b[A-Z]{3,}\d\b/g)
      ?.join(" ")}.`,
  };
};

async function withModel(script: Script) {
  const project = await api.project();
  const model = await project.model(script);
  return { model, ...(await answerInSlack(project, line("Door", [door]))) };
}

describe("messages", () => {
  test("a direct message is answered once in its thread, as the member with that email", async () => {
    const { slack, project, ann } = await echo();
    const said = await slack.write(ann, "1 &lt; 2 at <https://a.example|a.example>");
    await slack.deliver(said);
    const answer = await slack.shown(ann, `${ann.actor.email} said 1 < 2 at a.example`);
    expect(answer.thread_ts).toBe(said.ts);
    await allAnswered();
    await slack.deliver(said);
    await slack.write(ann, "an edit", { subtype: "message_changed" });
    await slack.write(ann, "a bot", { bot_id: "B1" });
    await allAnswered();
    expect(slack.messages).toHaveLength(1);
    const runs = await prisma().execution.findMany({ where: { projectId: project.id } });
    expect(runs).toMatchObject([{ userId: ann.actor.id, context: { timezone: "Europe/Berlin" } }]);
    const kept = await prisma().channelMessage.findMany();
    expect(kept).toMatchObject([{ content: null, conversationId: null, executionId: null }]);
  });

  test("each person in a shared thread has a conversation of their own, answered in private", async () => {
    const { slack, project, ann, bob } = await withModel(recalls);
    const { ts: thread_ts } = await slack.mention(ann, "ANN1");
    await slack.mention(bob, "BOB1", { thread_ts });
    await slack.mention(ann, "ANN2", { thread_ts });
    await slack.shown(bob, "Heard: BOB1.");
    const second = await slack.shown(ann, "Heard: ANN1 ANN2.");
    await slack.write(ann, "ANN3", { thread_ts: second.thread_ts });
    await slack.shown(ann, "Heard: ANN1 ANN2 ANN3.");
    await slack.write(ann, "ANN4");
    await slack.shown(ann, "Heard: ANN4.");

    expect((await slack.shown(ann, "You asked me")).ts).toBe(second.thread_ts);
    const shared = slack.messages.filter(({ channel }) => channel === "C0GENERAL");
    expect(shared.map(({ onlyFor }) => onlyFor).sort()).toEqual([ann.id, ann.id, bob.id].sort());
    expect(shared.map(({ shown }) => shown).join()).not.toContain("Heard");
    expect((await listConversations(ann.actor, project.id)).data).toHaveLength(2);
  });

  test("messages that come during a turn are answered after it, in order", async () => {
    const held = gate();
    const { slack, ann } = await withModel((it) => held.opened.then(() => recalls(it)));
    const { ts: thread_ts } = await slack.write(ann, "ANN1");
    await slack.write(ann, "ANN2", { thread_ts });
    await slack.write(ann, "ANN3", { thread_ts });
    held.open();
    await allAnswered();
    expect(slack.messages.map(({ shown }) => shown.split("\n")[0])).toEqual([
      "Heard: ANN1.",
      "Heard: ANN1 ANN2.",
      "Heard: ANN1 ANN2 ANN3.",
    ]);
  });

  test("a stranger is told why, once, and nothing of theirs is kept", async () => {
    const { slack, project, ann } = await echo();
    const stranger = slack.addUser("new@example.test");
    await slack.deliver(await slack.write(stranger, "hello"));
    await slack.shown(stranger, "an invitation that names new@");
    for (const facts of [{ team_id: "TOTHER" }, { is_email_confirmed: false }]) {
      const double = slack.addUser(ann.actor.email, facts);
      await slack.mention(double, "my balance");
      expect((await slack.shown(double, "only answer people of this")).onlyFor).toBe(double.id);
    }
    expect(slack.messages).toHaveLength(3);
    expect(await prisma().conversation.count({ where: { projectId: project.id } })).toBe(0);
  });

  test("a workflow that is kept to a group is neither run for others nor named to them", async () => {
    const kept = { ...ECHO, access: { groups: ["HR"] } };
    const { slack, project, ann } = await answerInSlack(await api.project(), kept);
    await slack.write(ann, "hello");
    await slack.shown(ann, "is not open to you");
    await expect.poll(() => listConversations(ann.actor, project.id)).toMatchObject({ data: [] });
  });

  test("files become attachments, and the token goes to no other address", async () => {
    const { slack, ann, model } = await withModel(turns());
    await slack.write(ann, "", { files: [slack.addFile("note.txt", "Room 4 is free.")] });
    await slack.shown(ann, "Done.");
    expect(JSON.stringify(model.requests[0]!.body)).toContain("Room 4 is free.");

    const other = await startService();
    const linked = slack.addFile("plan.doc", "", { url_private: other.url });
    await slack.write(ann, "this", { files: [linked] });
    await slack.shown(ann, "plan.doc is kept outside Slack");
    await slack.write(ann, "this", { files: [slack.addFile("big.csv", "", { size: 1e10 })] });
    await slack.shown(ann, "SWITCHBOARD_MAX_UPLOAD_MB");
    expect(other.requests).toEqual([]);
  });

  test("an answer lists what it cites, and mentions nobody", async () => {
    const project = await api.project();
    const collection = await newCollection(project);
    await collection.put("leave.md", "# Leave\n\nYou have 28 days.", {
      url: "https://hr.example/",
    });
    await collection.settled();
    const search = [call("__search_knowledge", { query: "leave days" })];
    await project.model(turns(search, { text: "28 days [1]. <!channel> <@U123>" }));
    const { slack, ann } = await answerInSlack(project, line("Door", [door]));
    await slack.write(ann, "leave?");
    const answer = await slack.shown(ann, "28 days [1]. <!channel> <@U123>");
    expect(markupIn(answer)).toEqual([]);
    expect(answer).toMatchObject({ unfurl_links: "false", unfurl_media: "false" });
    const source = { text: "[1] leave.md · Leave", url: "https://hr.example/" };
    expect(partsOfType(answer, "link")[0]).toMatchObject(source);
  });

  test("its asker rates an answer, and says what was wrong", async () => {
    const { slack, project, ann, bob } = await echo();
    const stored = () => prisma().feedback.findMany({ where: { projectId: project.id } });
    await slack.write(ann, "hi");
    const answer = await slack.shown(ann, "said hi");
    await slack.press(bob, answer, "👍 Helpful");
    await slack.shown(bob, "not yours");
    expect(await stored()).toEqual([]);
    await slack.press(ann, answer, "👎 Not helpful");
    await slack.submit(ann, "Too short.");
    await slack.shown(ann, "Thank you.");
    expect(await stored()).toMatchObject([{ rating: "down", comment: "Too short." }]);
    await slack.press(ann, answer, "👍 Helpful");
    await expect.poll(stored).toMatchObject([{ rating: "up", comment: "Too short." }]);
  });

  test("a long answer arrives whole and once, through a lost reply, a pause and refused blocks", async () => {
    const { slack, ann } = await echo();
    const words = Array.from({ length: 1500 }, (_, index) => `word${index}`);
    slack.faults.push(["chat.postMessage", "lost"], ["chat.postMessage", 0]);
    slack.faults.push(["chat.postMessage", "invalid_blocks"]);
    await slack.write(ann, words.join(" "));
    await allAnswered();
    expect(slack.messages.length).toBeGreaterThan(3);
    expect(slack.messages.flatMap(({ shown }) => shown.match(/word\d+/g) ?? [])).toEqual(words);
  });
});

describe("approvals", () => {
  test("only the asker's press approves their call, once", async () => {
    const project = await api.project();
    const book = await project.publish(line("Book", [end("Booked")]));
    await project.model(turns([call("uc_book", { message: "Friday" })], { text: "All set." }));
    const node = superAgent({ memory_enabled: false, approval_capability_ids: [book.id] });
    const { slack, ann, bob } = await answerInSlack(project, line("Door", [node]));
    const { ts: thread_ts } = await slack.write(ann, "book Friday");
    const card = structuredClone(await slack.shown(ann, "Run Book?\n\nmessage: Friday"));
    await slack.write(ann, "well?", { thread_ts });
    await slack.shown(ann, "Your earlier message is still waiting");

    await slack.press(bob, card, "Approve");
    await slack.shown(bob, "This is not yours to answer.");
    expect(await project.tasks()).toHaveLength(1);
    await slack.press(ann, card, "Approve");
    await slack.shown(ann, "All set.");
    expect(partsOfType(await slack.shown(ann, "Approved by Member"), "button")).toEqual([]);
    await slack.press(ann, card, "Reject");
    await slack.shown(ann, "already approved");
  });

  async function askBob(config = {}) {
    const task = humanTask("ask", { title: "Leave?", assignee: "{{ input.message }}", ...config });
    const world = await answerInSlack(await api.project(), line("Ask", [task, end("Granted")]));
    await world.slack.write(world.ann, world.bob.actor.email);
    await world.slack.shown(world.ann, "This is waiting for Member");
    return { ...world, card: await world.slack.shown(world.bob, "Leave?") };
  }

  test("another person's task goes to them, and follows a reassignment", async () => {
    const { slack, project, ann, bob, card } = await askBob();
    await slack.press(ann, card, "Approve");
    await slack.shown(ann, "This is not yours to answer.");
    const [task] = await project.tasks();
    await api.ok("POST", `/tasks/${task.id}/reassign`, { assignee: ann.actor.email });
    await slack.shown(bob, "no longer yours");
    await slack.press(ann, await slack.shown(ann, "Leave?"), "Approve");
    await allAnswered();
    await slack.shown(ann, "Granted");
    expect(slack.seenBy(bob)).toMatchObject([
      { shown: expect.stringContaining("no longer yours") },
    ]);
  });

  test("a form is approved on its page, and whoever has left meanwhile gets no answer", async () => {
    const form = { type: "object", required: ["note"], properties: { note: { type: "string" } } };
    const { slack, project, ann, card } = await askBob({ form });
    expect(partsOfType(card, "button").map(({ text }) => text.text)).toEqual(["Reject"]);
    await api.ok("DELETE", `/projects/${project.id}/members/${ann.actor.id}`);
    await api.answer((await project.tasks())[0], "approved", { values: { note: "Fine" } });
    await allAnswered();
    expect(JSON.stringify(slack.messages)).not.toContain("Granted");
  });

  test("a message that waits goes with its conversation", async () => {
    const { ann, project } = await askBob();
    await prisma().conversation.deleteMany({ where: { userId: ann.actor.id } });
    const where = { channel: { projectId: project.id } };
    expect(await prisma().channelMessage.count({ where })).toBe(0);
  });
});

describe("settings", () => {
  test("tokens are tried first, stored encrypted, and serve one project", async () => {
    const { slack, workflow, path } = await echo();
    const refusal = async (body: object, at = path) =>
      (await api.call("PUT", at, { workflow_id: workflow.slug, ...body })).body.error.problems[0];
    expect(await refusal({ app_token: "xapp-wrong" })).toMatchObject({
      path: "app_token",
      message: expect.stringContaining("The token is wrong"),
    });
    expect((await refusal({ bot_token: slack.tokens.app_token })).message).toContain("xoxb-");
    expect((await refusal({ workflow_id: "none" })).path).toBe("workflow_id");
    const other = await api.project();
    await other.publish(ECHO);
    const taken = await refusal(slack.tokens, `/projects/${other.id}/slack`);
    expect(taken.message).toContain("Another project");
    slack.scopes = slack.scopes.filter((scope) => scope !== "users:read.email");
    expect((await refusal(slack.tokens)).message).toContain("lacks users:read.email");
    expect(JSON.stringify(await prisma().channel.findMany())).not.toMatch(/xoxb-|xapp-/);
  });

  test("it connects again when Slack asks or fails, and says why it cannot", async () => {
    const { slack, path, ann } = await echo();
    const state = () => expect.poll(() => api.ok("GET", path), { timeout: 20_000, interval: 25 });
    await state().toMatchObject({ state: "connected", name: "@switchboard in Acme" });
    const { app_token } = slack.tokens;
    slack.tokens.app_token = "xapp-renewed";
    for (const socket of slack.sockets)
      socket.send(JSON.stringify({ type: "disconnect", reason: "refresh_requested" }));
    await state().toMatchObject({
      state: "disconnected",
      problem: expect.stringContaining("The token is wrong"),
    });
    slack.faults.push(["apps.connections.open", "lost"]);
    slack.tokens.app_token = app_token;
    await state().toMatchObject({ state: "connected", problem: null });
    await slack.write(ann, "back");
    await slack.shown(ann, "said back");
  });

  test("a restored instance stays away from Slack until it is resumed", async () => {
    const { slack, path } = await echo();
    await slack.connected();
    await prisma().instanceFact.create({
      data: { key: "held_since", value: new Date().toISOString() },
    });
    await slack.connected(0);
    expect((await api.ok("GET", path)).state).toBe("held");
    await resumeInstance(instanceActor("Test"));
    await slack.connected();
  });

  test("the socket's address passes the guard", async () => {
    const [slack, project, other] = [await useSlack(), await api.project(), await startService()];
    const path = `/projects/${project.id}/slack`;
    slack.socketUrl = other.url.replace("http", "ws");
    const { allowHosts } = settings();
    settings().allowHosts = [];
    try {
      await api.ok("PUT", path, { ...slack.tokens, workflow_id: (await project.publish(ECHO)).id });
      const problem = async () => (await api.ok("GET", path)).problem ?? "";
      await expect.poll(problem, { timeout: 20_000 }).toContain("SWITCHBOARD_ALLOW_HOSTS");
      expect(other.requests).toEqual([]);
    } finally {
      await api.ok("DELETE", path);
      await slack.close();
      settings().allowHosts = allowHosts;
    }
  });
});
