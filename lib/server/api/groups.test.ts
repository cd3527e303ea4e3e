import { describe, expect, it } from "vitest";
import { getMemory } from "@/lib/ai/memory/access";
import { sendMessage } from "@/lib/features/conversations/send";
import { listChatWorkflows } from "@/lib/features/conversations/workflows";
import { startExecution } from "@/lib/features/executions/start";
import { replayRun } from "@/lib/features/replay/replay";
import { listTasks } from "@/lib/features/tasks/read";
import { prisma } from "@/lib/platform/db/client";
import { newKey, newMember, withHeaders } from "@/test/accounts";
import { stepOf, type Body } from "@/test/api-client";
import * as d from "@/test/documents";
import { useServedApi } from "@/test/served-api";

const served = useServedApi();
const { api } = served;

const FINANCE = { access: { groups: ["Finance"] } };
const HI = { input: { message: "hi" } };
const IN = { user_id: "ann", user_groups: ["Sales", "Finance"] };
const OUT = { user_id: "bob", user_groups: ["Sales"] };

async function company() {
  const project = await api.project();
  const answer = d.end({ response: "Paid on Friday", groups: "{{ user.groups ?? 0 }}" });
  const triggers = [{ id: "hook", type: "webhook" }];
  const payroll = await project.publish(d.line("Payroll", [answer], { ...FINANCE, triggers }));
  const menu = await project.publish(d.line("Menu"));
  return { project, payroll, menu };
}

const slugs = ({ data }: Body) => data.map((it: Body) => it.slug ?? it.id);
const regroup = (project: Body, { id }: Body, groups: string[]) =>
  api.ok("PATCH", `/projects/${project.id}/members/${id}`, { groups });

describe("a workflow that is kept to a group", () => {
  it("runs for its members, and does not exist for other members", async () => {
    const { project, payroll } = await company();
    const member = await newMember(project, "member", { groups: [" Finance "] });
    const start = () => startExecution(member.actor, payroll.id, HI, { trigger: "chat" });
    expect((await api.final(await start())).output.groups).toEqual(["Finance"]);

    await regroup(project, member, ["Sales"]);
    await expect(start()).rejects.toMatchObject({ status: 404 });
    await expect(
      sendMessage(member.actor, "payroll", { message: "hi" }, "chat"),
    ).rejects.toMatchObject({ status: 404 });
    expect(await listChatWorkflows(member.actor, project.id)).toMatchObject([{ slug: "menu" }]);
    const browser = withHeaders(api, { cookie: member.cookie });
    expect(slugs(await browser.ok("GET", `/projects/${project.id}/workflows`))).toEqual(["menu"]);
    expect(slugs(await browser.ok("GET", `/projects/${project.id}/workflows?search=pay`))).toEqual(
      [],
    );
    expect((await browser.ok("GET", `/projects/${project.id}`)).workflow_count).toBe(1);
    for (const change of [null, "unpublish"]) {
      if (change) await api.ok("POST", `/workflows/${payroll.id}/${change}`);
      for (const path of ["", "/published", "/snippets", "/executions", "/nodes/agent/memory"])
        expect(await browser.call("GET", `/workflows/payroll${path}`)).toEqual(
          await browser.call("GET", `/workflows/nothing${path}`),
        );
    }
  });

  it("takes the groups that a key sends, over REST, OpenAI's address and MCP", async () => {
    const { project, payroll } = await company();
    const { key, api: intranet } = await newKey(project, "member", { act_as_user: true });
    const model = { model: "payroll", messages: [{ role: "user", content: "hi" }] };
    const statusesFor = async ({ user_id, user_groups }: Body) => {
      const user = { user_id, user_groups };
      const replies = await Promise.all([
        intranet.call("POST", "/workflows/payroll/executions", { ...HI, ...user }),
        intranet.call("POST", "/workflows/payroll/messages", { message: "hi", ...user }),
        intranet.call("POST", "/workflows/payroll/conversations", user),
        intranet.call("POST", `/projects/${project.id}/openai/chat/completions`, {
          ...model,
          user: user_id,
          user_groups,
        }),
      ]);
      return replies.map(({ status }) => (status < 300 ? "ran" : status));
    };
    expect(await statusesFor(IN)).toEqual(Array(4).fill("ran"));
    expect(await statusesFor(OUT)).toEqual(Array(4).fill(404));
    expect(await statusesFor({})).toEqual(Array(4).fill(404));
    expect(slugs(await intranet.ok("GET", `/projects/${project.id}/openai/models`))).toEqual([
      "menu",
    ]);
    expect(
      slugs(await intranet.ok("GET", `/projects/${project.id}/workflows?user_groups=Finance`)),
    ).toEqual(["menu", "payroll"]);

    const client = await served.mcp(project, key);
    const _meta = { "switchboard/user_id": "ann", "switchboard/user_groups": ["Finance"] };
    const call = { name: "uc_payroll", arguments: HI.input };
    expect((await client.listTools()).tools).toMatchObject([{ name: "uc_menu" }]);
    expect((await client.listTools({ _meta })).tools).toHaveLength(2);
    await expect(client.callTool(call)).rejects.toThrow("The tools are: uc_menu.");
    expect(await client.callTool({ ...call, _meta })).toMatchObject({
      structuredContent: { groups: ["Finance"] },
    });

    const path = `/workflows/${payroll.id}/executions`;
    const plain = (await newKey(project, "builder")).api;
    expect((await plain.call("POST", path, { ...HI, ...IN })).status).toBe(403);
    expect((await api.call("POST", path, { ...HI, user_groups: ["Finance"] })).status).toBe(422);
  });

  it("refuses a run with no user, but for its own trigger and a test of its draft", async () => {
    const { payroll } = await company();
    const { body } = await api.call("POST", `/workflows/${payroll.id}/executions`, HI);
    expect(body.error).toMatchObject({
      code: "access_denied",
      message: expect.stringContaining("Finance"),
    });
    expect((await api.run(payroll, HI.input, { draft: true })).status).toBe("succeeded");
    const [hook] = (await api.ok("GET", `/workflows/${payroll.id}/triggers`)).data;
    const headers = { "content-type": "application/json" };
    const sent = await fetch(hook.url, { method: "POST", headers, body: JSON.stringify(HI.input) });
    const run = await api.final(await sent.json());
    expect(run.status).toBe("succeeded");
    expect((await api.call("POST", `/executions/${run.id}/replay`, {})).status).toBeLessThan(300);
  });

  it("is refused as a child without being named, and Impact says who would be shut out", async () => {
    const { project, menu } = await company();
    const input = d.start(d.fields({ list: "array" }));
    const nodes = [d.subWorkflow("payroll", HI), d.forEach("payroll", { item_field: "message" })];
    for (const node of nodes) {
      const parent = await project.publish(d.line("Parent", [input, node]));
      expect((await api.run(parent, { list: ["a"] }, IN)).children).toHaveLength(1);
      const { error, children } = await api.run(parent, { list: ["a"] }, OUT);
      expect([error.code, children]).toEqual(["access_denied", []]);
      expect(error.message).not.toMatch(/payroll|finance/i);
    }
    await project.publish(d.line("Open", [d.subWorkflow("menu", HI)]));
    await project.publish(d.line("Kept", [d.subWorkflow("menu", HI)], FINANCE));
    await api.save(menu, d.line("Menu", [], FINANCE));
    expect((await api.ok("GET", `/workflows/${menu.id}/impact`)).breaks).toMatchObject([
      { workflow_name: "Open" },
    ]);
  });

  it("is skipped by both kinds of agent, and is not told to the model even by memory", async () => {
    const { project } = await company();
    const memory = d.remembers(["fact", "Paid on Friday"]);
    const script = ({ toolNames, ...request }: Body) =>
      d.turns(toolNames.includes("uc_payroll") ? [d.call("uc_payroll")] : undefined)(request);
    const model = await project.model(d.byPurpose({ turn: script, memory }));
    for (const node of [d.agent({ tool_workflow_ids: ["payroll", "menu"] }), d.superAgent()]) {
      const door = await project.publish(d.line("Door", [node]));
      expect((await api.run(door, HI.input, IN)).children).toHaveLength(1);
      const seen = model.requests.length;
      const run = await api.run(door, HI.input, { ...OUT, user_id: "ann" });
      expect(stepOf(run, "agent").input.capabilities_skipped).toContainEqual(
        expect.objectContaining({ workflow_name: "Payroll", reason: "not open to this user" }),
      );
      const asked = model.requests.slice(seen).filter(({ purpose }) => purpose === "turn");
      expect(JSON.stringify(asked.map(({ body }) => body))).not.toMatch(/payroll|paid on/i);
      if (node.type === "agent") await api.ok("DELETE", `/workflows/${door.id}`);
      else
        expect((await api.spans(run, "agent", "memory"))[0].data.withheld).toContainEqual(
          expect.objectContaining({ kind: "episode", reason: "not open to this user" }),
        );
    }
  });

  it("is not replayed for somebody who has left the group, who can still read their memory", async () => {
    const project = await api.project();
    await project.model(d.byPurpose({}));
    const door = await project.publish(d.line("Door", [d.superAgent()], FINANCE));
    const builder = await newMember(project, "builder", { groups: ["Finance"] });
    const run = await api.final(
      await startExecution(builder.actor, door.id, HI, { trigger: "chat" }),
    );
    await replayRun(builder.actor, run.id, { wait: true });
    await regroup(project, builder, []);
    await expect(replayRun(builder.actor, run.id, { live: true })).rejects.toMatchObject({
      code: "access_denied",
    });
    await api.ok("PATCH", `/projects/${project.id}/members/${builder.id}`, { role: "member" });
    const episodes = () =>
      getMemory(builder.actor, door.id, "agent", {}).then(
        (it) => it.episodes,
        () => [],
      );
    await expect.poll(episodes).toHaveLength(1);
  });

  it("shows a task for any member to the members of its groups alone", async () => {
    const project = await api.project();
    await project.run(
      d.line("Sign", [d.humanTask("sign", { assignee: "member" })], FINANCE),
      HI.input,
      IN,
    );
    const member = await newMember(project, "member");
    expect((await listTasks(member.actor, project.id, {})).data).toEqual([]);
    await regroup(project, member, ["Finance"]);
    expect((await listTasks(member.actor, project.id, {})).data).toHaveLength(1);
  });

  it("cannot be published with an empty list, or with text for a list", async () => {
    const project = await api.project();
    for (const groups of [[], "Finance", [" "]]) {
      const { problems } = await project.draft(d.line("Odd", [], { access: { groups } }));
      expect(problems).toMatchObject([{ path: expect.stringMatching(/^access\.groups/) }]);
    }
  });
});

describe("a key", () => {
  it("that is kept to some workflows knows of no other, though those may call others", async () => {
    const { project, menu } = await company();
    const front = await project.publish(d.line("Front", [d.subWorkflow("menu", HI)]));
    const others = await api.run(menu, HI.input, IN);
    for (const role of ["member", "admin"] as const) {
      const { api: kept, key } = await newKey(project, role, {
        workflows: ["front"],
        act_as_user: true,
      });
      expect((await kept.run(front)).children).toHaveLength(1);
      for (const list of ["workflows", "chat-workflows", "openai/models"])
        expect(slugs(await kept.ok("GET", `/projects/${project.id}/${list}`))).toEqual(["front"]);
      expect((await (await served.mcp(project, key)).listTools()).tools).toMatchObject([
        { name: "uc_front" },
      ]);
      const replies = await Promise.all([
        kept.call("POST", "/workflows/menu/executions", HI),
        kept.call("POST", "/workflows/menu/messages", { message: "hi" }),
        kept.call("GET", `/executions/${others.id}`),
        kept.call("POST", `/projects/${project.id}/executions`, { ...HI, document: d.line("Any") }),
        kept.call("PUT", "/workflows/front", { revision: 1, draft: d.line("Front") }),
        kept.call("POST", `/projects/${project.id}/keys`, { name: "Free", role: "member" }),
      ]);
      expect(replies.map(({ status }) => status)).toEqual([404, 404, 404, 403, 403, 403]);
    }
    const { api: kept } = await newKey(project, "member", { workflows: [front.id] });
    await api.ok("DELETE", `/workflows/${front.id}`);
    expect(slugs(await kept.ok("GET", `/projects/${project.id}/workflows`))).toEqual([]);
  });

  it("stops when it expires, and makes none that outlives it", async () => {
    const project = await api.project();
    const path = `/projects/${project.id}/keys`;
    const named = { name: "Key", role: "member" };
    for (const odd of [
      { expires_at: "2020-01-01T00:00:00Z" },
      { expires_at: "soon" },
      { workflows: [] },
      { workflows: ["none"] },
    ])
      expect((await api.call("POST", path, { ...named, ...odd })).status).toBe(422);
    const key = await newKey(project, "admin", { expires_at: "2999-01-01T02:00:00+02:00" });
    expect((await key.api.ok("POST", path, named)).expires_at).toBe("2999-01-01T00:00:00.000Z");
    expect(
      (await key.api.call("POST", path, { ...named, expires_at: "3000-01-01T00:00:00Z" })).status,
    ).toBe(403);
    await prisma().apiKey.update({ where: { id: key.id }, data: { expiresAt: new Date(0) } });
    expect(await key.api.call("GET", path)).toMatchObject({
      status: 401,
      body: { error: { message: expect.stringContaining("expired") } },
    });
  });
});

describe("an agent", () => {
  it("keeps to its tags, before its deny list", async () => {
    const project = await api.project();
    await project.model(d.byPurpose({}));
    for (const [name, tags] of Object.entries({ A: ["hr", "it"], B: ["hr"], C: ["it"], D: [] }))
      await project.publish(d.line(name, [], { tags }));
    const config = { capability_tags: ["hr"], disabled_capability_ids: ["b", "c"] };
    const { input } = stepOf(await project.run(d.line("Door", [d.superAgent(config)])), "agent");
    expect(input.capabilities_visible).toMatchObject([{ tool_name: "uc_a" }]);
    expect(input.capabilities_skipped.map(({ reason }: Body) => reason)).toEqual([
      "disabled on this node",
      "not in this node's tags",
      "not in this node's tags",
      "this workflow",
    ]);
  });

  it("asks first where the workflow says so, and an MCP client is not offered it", async () => {
    const project = await api.project();
    await project.model(d.byPurpose({ turn: d.turns([d.call("uc_refund")]) }));
    const refund = await project.publish(d.line("Refund", [], { access: { approval: true } }));
    expect((await api.run(refund)).status).toBe("succeeded");
    const client = await served.mcp(project, await served.key(project));
    await expect(client.callTool({ name: "uc_refund", arguments: HI.input })).rejects.toThrow(
      "There is no tool",
    );
    for (const node of [d.superAgent(), d.agent({ tool_workflow_ids: ["refund"] })]) {
      const run = await project.run(d.line("Door", [node]));
      expect([run.status, run.children]).toEqual(["waiting", []]);
      await api.answer((await project.tasks())[0]);
      expect((await api.final(run)).children).toMatchObject([{ status: "succeeded" }]);
    }
  });

  it("may wait for a person in a capability, while the conversation goes on", async () => {
    const project = await api.project();
    const manager = await newMember(project, "builder");
    await project.publish(d.line("Laptop", [d.humanTask("sign", { assignee: manager.email })]));
    const script = ({ body }: Body) =>
      body.messages.at(-1).content === "laptop"
        ? { calls: [d.call("uc_laptop")] }
        : { text: "Done." };
    const model = await project.model(d.byPurpose({ turn: script }));
    const door = await project.publish(
      d.line("Door", [d.superAgent({ allow_waiting_capabilities: true })]),
    );
    const say = async (message: string, conversation_id?: string) => {
      const sent = await api.ok("POST", `/workflows/${door.id}/messages`, {
        message,
        conversation_id,
        wait: true,
      });
      return api.ok("GET", `/conversations/${sent.conversation_id}`);
    };
    const { id, turns } = await say("laptop");
    expect(turns).toMatchObject([
      { status: "waiting", waiting_for: ["A builder"], set_aside: true },
    ]);
    expect((await say("news?", id)).turns[1].answer).toBe("Done.");
    expect(JSON.stringify(model.requests.at(-1)?.body)).toContain("is waiting for a person");

    // As if the manager had taken a week.
    await prisma()
      .$executeRaw`UPDATE executions SET waiting_since = waiting_since - interval '7 days',
      deadline_at = deadline_at - interval '7 days' WHERE root_id = ${turns[0].execution_id}`;
    await api.answer((await project.tasks())[0]);
    const first = await api.final({ id: turns[0].execution_id });
    expect(first).toMatchObject({ status: "succeeded", children: [{ status: "succeeded" }] });

    const waiting = [(await say("laptop", id)).turns[2], (await say("laptop", id)).turns[3]];
    await api.ok("DELETE", `/conversations/${id}`);
    for (const { execution_id } of waiting)
      expect((await api.final({ id: execution_id })).status).toBe("cancelled");
  });
});
