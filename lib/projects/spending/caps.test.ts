import { expect, onTestFinished, test, vi } from "vitest";
import { engine } from "@/lib/engine/handle";
import { getConversation } from "@/lib/features/conversations/conversations";
import { sendMessage } from "@/lib/features/conversations/send";
import { fireSchedules } from "@/lib/features/triggers/fire-schedules";
import { database, prisma } from "@/lib/platform/db/client";
import { newKey } from "@/test/accounts";
import type { Body } from "@/test/api-client";
import { requestOf } from "@/test/example-request";
import {
  agent,
  draftingExamples,
  fields,
  forEach,
  humanTask,
  line,
  start,
  subWorkflow,
} from "@/test/documents";
import { member } from "@/test/member";
import { useRuntime } from "@/test/runtime";
import { forgetSpender, spendingOfUser } from "./ledger";

const api = useRuntime();

/** Each model request costs 1. */
async function pricedProject() {
  const project = await api.project();
  const model = await project.model(
    draftingExamples(() => ({ text: "Done.", usage: { input: 9, output: 1 } })),
    { input_price_per_million: 100_000, output_price_per_million: 100_000 },
  );
  const triggers = [{ id: "hook", type: "webhook" }];
  const ask = await project.publish(line("Ask", [agent()], { triggers }));
  const path = `/projects/${project.id}/spending`;
  return {
    ...{ project, model, ask },
    spending: (): Promise<Body> => api.ok("GET", path),
    cap: (scope: string, amount: number | null, subject?: string) =>
      api.call("PUT", `${path}/caps`, { scope, subject, amount }),
    /** The run's status, or the message of its refusal. */
    async tryRun(more = {}, caller = api, workflow = ask): Promise<string> {
      const request = { input: { message: "hi" }, wait: true, ...more };
      const { body } = await caller.call("POST", `/workflows/${workflow.id}/executions`, request);
      return body.status ?? body.error.message;
    },
  };
}

test("a project's cap counts the month so far, outlasts its runs, and lifts when raised or with the month", async () => {
  const { project, cap, tryRun, spending } = await pricedProject();
  await tryRun();
  await cap("project", 2);
  expect(await tryRun({ user_id: "ann" })).toBe("succeeded");
  await engine().eraseProjectRuns(project.id);
  expect(await tryRun()).toMatch(
    /^This project has reached its monthly spending cap\. .* on 1 \w+/,
  );
  expect(await spending()).toMatchObject({ spent: 2, caps: [{ amount: 2, spent: 2 }] });
  await cap("project", 3);
  expect([await tryRun(), await tryRun()]).toEqual(["succeeded", expect.stringMatching(/cap/)]);
  await prisma().spending.updateMany({
    where: { projectId: project.id },
    data: { month: "2020-01" },
  });
  expect(await tryRun()).toBe("succeeded");
});

test("each user has a cap, a user's own takes its place, and a key has one", async () => {
  const { project, cap, tryRun, spending } = await pricedProject();
  const key = await newKey(project, "member", { act_as_user: true, name: "Portal" });
  await cap("each_user", 1);
  await cap("external", 2, "bob");
  await cap("key", 4, key.id);
  const outcomes = [];
  for (const user_id of ["ann", "ann", "bob", "bob", "bob", undefined, "cy"])
    outcomes.push((await tryRun({ user_id }, key.api)).split(" ")[0]);
  expect(outcomes.join(" ")).toBe("succeeded You succeeded succeeded You succeeded This");
  expect(await tryRun({ user_id: "cy" })).toBe("succeeded");
  expect((await spending()).caps.map(({ name, spent }) => [name, spent])).toEqual([
    ["Each user", 1],
    ["bob", 2],
    ["Portal", 4],
  ]);
  const { users } = await api.ok("GET", `/projects/${project.id}/overview`);
  expect(users.map(({ user_id, cost }) => `${user_id} ${cost}`).join()).toBe(
    "bob 2,ann 1,cy 1,null 1",
  );

  const bob = { kind: "external", id: "bob" } as const;
  expect(await spendingOfUser(project.id, bob)).toMatchObject([{ cost: 2 }]);
  await forgetSpender(project.id, bob);
  await api.ok("DELETE", `/keys/${key.id}`);
  expect(await spendingOfUser(project.id, bob)).toEqual([]);
  expect(await spending()).toMatchObject({ spent: 5, caps: [{ scope: "each_user" }] });
});

test("every way in is refused with the cause, and what asks no model still runs", async () => {
  const { project, model, ask, cap, tryRun } = await pricedProject();
  const done = await api.run(ask);
  const caller = await project.publish(line("Caller", [subWorkflow(ask.id)]));
  const free = await project.publish(line("Free"));
  const tests = [{ name: "Runs", input: { message: "hi" }, expect: {} }];
  const tested = await project.draft(line("Tested", [agent()], { tests }));
  const hook = await api.ok("PATCH", `/workflows/${ask.id}/triggers/hook`, { enabled: true });
  await cap("project", 1);
  const hi = { message: "hi" };
  const base = `/projects/${project.id}`;
  const tool = { name: "uc_ask", arguments: hi };
  const ways: [string, object, number][] = [
    [`/workflows/${ask.id}/messages`, hi, 402],
    [`/workflows/${ask.id}/executions`, { input: hi, draft: true }, 402],
    [`/workflows/${caller.id}/executions`, { input: hi }, 402],
    [new URL(hook.url).pathname, hi, 402],
    [
      `${base}/openai/chat/completions`,
      { model: "ask", messages: [{ role: "user", content: "hi" }] },
      402,
    ],
    [`${base}/mcp`, { jsonrpc: "2.0", id: 1, method: "tools/call", params: tool }, 200],
    [`${base}/executions`, { document: line("Once", [agent()]), input: hi, wait: true }, 201],
    [`/executions/${done.id}/replay`, { wait: true, live: true }, 201],
    [`/workflows/${tested.id}/test`, {}, 200],
    [`${base}/capabilities/examples`, { document: line("Leave") }, 422],
  ];
  for (const [path, body, status] of ways) {
    const address = path.startsWith("/api/") ? path : `/api/v1${path}`;
    const reply = await api.request(...requestOf({ method: "POST", path: address }, { body }));
    expect
      .soft([reply.status, await reply.text()], path)
      .toEqual([
        status,
        expect.stringContaining("This project has reached its monthly spending cap"),
      ]);
  }
  expect(model.requests).toHaveLength(1);
  expect(await tryRun({}, api, free)).toBe("succeeded");
});

test("child runs spend for their user, and stop at the cap without another try", async () => {
  const { project, model, cap } = await pricedProject();
  const item = await project.publish(line("Item", [start(fields({ n: "number" })), agent()]));
  const each = { ...forEach(item.id, { concurrency: 1 }), retry: { attempts: 3 } };
  await cap("each_user", 2);
  const loop = line("Loop", [start(fields({ list: "array" })), each]);
  const run = await project.run(loop, { list: [1, 2, 3, 4] }, { user_id: "ann" });
  expect(run.error).toMatchObject({ code: "spending_cap", message: expect.stringMatching(/^You/) });
  expect(model.requests).toHaveLength(2);
});

test("requests side by side are each counted once, and begin no more after the cap", async () => {
  const { project, model, cap, spending } = await pricedProject();
  const item = await project.publish(line("Item", [start(fields({ n: "number" })), agent()]));
  await cap("project", 6);
  const each = forEach(item.id, { concurrency: 4, on_item_error: "continue" });
  const list = Array.from({ length: 16 }, (_, n) => n);
  await project.run(line("Loop", [start(fields({ list: "array" })), each]), { list });
  const rows = await prisma().usage.count({ where: { execution: { projectId: project.id } } });
  expect((await spending()).spent).toBe(rows);
  expect(rows).toBeGreaterThanOrEqual(6);
  expect(model.requests.length).toBeLessThan(6 + 4);
});

test("a schedule skips its firing at the cap, and says why", async () => {
  const { project, cap } = await pricedProject();
  const cron = `0 9 1 ${((new Date().getUTCMonth() + 6) % 12) + 1} *`;
  const triggers = [{ id: "yearly", type: "schedule", cron, input: { message: "Time" } }];
  const { id } = await project.publish(line("Report", [agent()], { triggers }));
  await cap("project", 0);
  const trigger = () => prisma().trigger.findFirstOrThrow({ where: { workflowId: id } });
  await fireSchedules((await trigger()).dueAt);
  expect((await trigger()).skipReason).toMatch(/^This project has reached/);
});

test("a cap holds for a run that began before it, and a member is told why", async () => {
  const { project, cap } = await pricedProject();
  const slow = await project.publish(line("Slow", [humanTask("ask"), agent()]));
  const ann = await member(project);
  const sent = await sendMessage(ann, slow.id, { message: "hi", wait: true }, "chat");
  await cap("member", 0, ann.id);
  await api.answer((await project.tasks())[0]);
  await api.final({ id: sent.execution_id });
  const { turns } = await getConversation(ann, sent.conversation_id);
  expect(turns[0].error.message).toMatch(/^You have reached your monthly spending cap/);
});

test("only a project that has a cap pays a query for it", async () => {
  const { cap, tryRun } = await pricedProject();
  const queries = vi.spyOn(database().pool, "query");
  onTestFinished(() => queries.mockRestore());
  const checks = () => queries.mock.calls.filter(([it]) => it.name === "reached-cap").length;
  await tryRun();
  expect(checks()).toBe(0);
  await cap("project", 100);
  await tryRun();
  expect(checks()).toBe(2);
});

test("a cap that names nothing is refused, and a connection with no prices is named", async () => {
  const { project, cap, spending } = await pricedProject();
  const strange = await newKey(await api.project(), "member");
  const refusals = [
    await cap("key", 1, strange.id),
    await cap("member", 1),
    await cap("project", 1, "ann"),
    await cap("project", -1),
  ];
  expect(refusals.map(({ body }) => body.error.problems[0].path).join()).toBe(
    "subject,subject,subject,amount",
  );
  await project.model(() => ({ text: "" }), { name: "Unpriced" });
  expect(await spending()).toMatchObject({ caps: [], unpriced: ["Unpriced"] });
});
