// What groups, approvals and a key's limits mean for the runs below the first.
import { expect, it, onTestFinished, vi } from "vitest";
import { newKey } from "@/test/accounts";
import { stepOf, type Body } from "@/test/api-client";
import * as d from "@/test/documents";
import { useServedApi } from "@/test/served-api";

const served = useServedApi();
const { api } = served;

const HI = { input: { message: "hi" } };
const OUT = { user_id: "bob", user_groups: ["Sales"] };
const keptTo = (...groups: string[]) => ({ access: { groups } });
const TESTS = { tests: [{ name: "Works", ...HI, expect: {} }] };

async function fire(workflow: Body) {
  const [hook] = (await api.ok("GET", `/workflows/${workflow.id}/triggers`)).data;
  const headers = { "content-type": "application/json" };
  const sent = await fetch(hook.url, { method: "POST", headers, body: JSON.stringify(HI.input) });
  return api.final(await sent.json());
}

it("lets a trigger reach its workflow's own groups, and a builder's draft reach all", async () => {
  const project = await api.project();
  await project.model(d.byPurpose({}));
  const payroll = await project.publish(d.line("Payroll", [], keptTo("Finance")));
  await project.publish(d.line("Reviews", [], keptTo("HR")));
  const triggers = [{ id: "hook", type: "webhook" }];
  const nodes = [d.subWorkflow("payroll", HI), d.superAgent()];
  const close = await project.publish(d.line("Close", nodes, { triggers, ...keptTo("Finance") }));
  const open = await project.publish(d.line("Open", [nodes[0]], { triggers }));

  const fired = await fire(close);
  expect(stepOf(fired, "agent").input.capabilities_skipped).toContainEqual(
    expect.objectContaining({ workflow_name: "Reviews", reason: "not open to this user" }),
  );
  expect(stepOf(fired, "agent").input.capabilities_visible[0].tool_name).toBe("uc_payroll");
  const again = await api.ok("POST", `/executions/${fired.id}/replay`, { live: true });
  expect((await api.final(again)).status).toBe("succeeded");
  expect((await fire(open)).error.code).toBe("access_denied");

  const draft = { draft: true };
  expect((await api.run(open, HI.input, draft)).status).toBe("succeeded");
  expect((await api.run(open, HI.input, { ...draft, ...OUT })).error.code).toBe("access_denied");
  const { api: kept } = await newKey(project, "builder", { workflows: ["open"] });
  expect((await kept.run(open, HI.input, draft)).error.code).toBe("access_denied");
  await project.publish(d.line("Tested", [nodes[0]], { ...TESTS, ...keptTo("Finance") }));

  await api.ok("POST", `/workflows/${payroll.id}/unpublish`);
  expect((await api.run(open, HI.input, OUT)).error.message).not.toMatch(/payroll/i);
  expect((await fire(close)).error.code).toBe("not_published");
});

it("asks before an agent calls a workflow that would run one that needs approval", async () => {
  const project = await api.project();
  await project.model(d.byPurpose({ turn: d.turns([d.call("uc_outer")]) }));
  await project.publish(d.line("Refund", [], { access: { approval: true } }));
  await project.publish(d.line("Inner", [d.subWorkflow("refund", HI)]));
  await project.publish(d.line("Outer", [d.subWorkflow("inner", HI)]));
  await project.publish(d.line("Asks", [d.agent({ tool_workflow_ids: ["refund"] })]));
  const client = await served.mcp(project, await served.key(project));
  expect((await client.listTools()).tools).toMatchObject([{ name: "uc_asks" }]);
  for (const node of [d.superAgent(), d.agent({ tool_workflow_ids: ["outer"] })]) {
    const run = await project.run(d.line("Door", [node]));
    expect([run.status, run.children]).toEqual(["waiting", []]);
    await api.answer((await project.tasks())[0]);
    expect((await api.final(run)).children).toMatchObject([{ status: "succeeded" }]);
  }
});

it("tells a kept builder key nothing of the workflows around its own", async () => {
  const project = await api.project();
  await project.model(d.byPurpose({ turn: d.turns([d.call("uc_menu")]) }));
  await project.publish(d.line("Payroll", [], keptTo("Finance")));
  await project.publish(d.line("Menu"));
  const door = await project.publish(d.line("Door", [d.superAgent()]));
  await project.publish(d.line("Caller", [d.subWorkflow("door", HI)], TESTS));
  const { api: kept } = await newKey(project, "builder", { workflows: ["door"] });
  const run = await kept.run(door);
  expect(JSON.stringify(run)).not.toMatch(/payroll|caller/i);
  const replies = await Promise.all([
    kept.call("GET", `/executions/${run.children[0].id}/snapshot`),
    kept.call("POST", `/executions/${run.id}/replay`, {}),
    kept.call("GET", "/workflows/door/impact"),
    kept.call("POST", "/workflows/door/publish", {}),
    kept.call("POST", `/projects/${project.id}/capabilities/search`, { query: "pay" }),
  ]);
  expect(replies.map(({ status }) => status)).toEqual(Array(5).fill(403));
});

it("lists as a helper only what a front door offers to the one who asks", async () => {
  const project = await api.project();
  await project.model(d.byPurpose({}));
  await project.publish(d.line("Leave", [], { tags: ["hr"] }));
  await project.publish(d.line("Menu"));
  await project.publish(d.line("Door", [d.superAgent({ capability_tags: ["hr"] })]));
  await project.publish(d.line("Board", [d.superAgent()], keptTo("Board")));
  const { data } = await api.ok("GET", `/projects/${project.id}/chat-workflows`);
  expect(data.filter((it: Body) => it.helper)).toMatchObject([{ slug: "leave" }]);
});

it("waits for a manager in a workflow that search found, past both timeouts", async () => {
  const project = await api.project();
  const search = d.call("__search_capabilities", { query: "laptop" });
  await project.model(d.byPurpose({ turn: d.turns([search], [d.call("uc_laptop")]) }));
  await project.publish(d.line("Badge"));
  const laptop = await project.publish(d.line("Laptop", [d.humanTask("sign")]));
  const config = {
    allow_waiting_capabilities: true,
    max_capabilities_offered: 1,
    timeout_minutes: 5,
    capability_timeout_minutes: 2,
  };
  const run = await project.run(d.line("Door", [d.superAgent(config)]));
  expect(run.status).toBe("waiting");
  await api.ok("POST", `/workflows/${laptop.id}/unpublish`);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 10 * 60_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await api.answer((await project.tasks())[0]);
  const ended = await api.final(run);
  expect(ended).toMatchObject({ status: "succeeded", children: [{ status: "succeeded" }] });
  expect(stepOf(ended, "agent").input.capabilities_visible[1]).toMatchObject({
    tool_name: "uc_laptop",
    found_by_search: true,
  });
});
