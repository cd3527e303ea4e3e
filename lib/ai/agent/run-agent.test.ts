import { describe, expect, it } from "vitest";
import { stepOf } from "@/test/api-client";
import { agent, call, fields, http, line, set, start, superAgent, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { gate, NEVER, startService } from "@/test/web-service";
import { requestAt } from "./records";
import { effectiveTimeout } from "./run-agent";

const api = useRuntime();

describe("what the model is asked", () => {
  it("is the instructions and then the delegation rules, which an Agent does not get", async () => {
    const project = await api.project();
    const model = await project.model(turns());
    await project.publish(line("Leave"));
    const instructions = "Greet {{ input.message }}.";
    await project.run(line("Door", [superAgent({ instructions })]));
    await project.run(line("Plain", [agent({ instructions })]));
    const [door, plain] = model.requests.map(({ body }) => body.messages[0].content);
    expect(door).toMatch(
      /^Greet hi\.\n\nYou are an assistant.*the capability that is missing\.\n\nGive each call/,
    );
    expect(plain).toMatch(/^Greet hi\.\n\nToday is [^\n]+$/);
    expect(model.requests[0].purpose).toBe("turn");
  });

  it.each([
    [{ response: "text" }, "text"],
    [{ message: "a", city: "b" }, '{"message":"a","city":"b"}'],
    [{ city: "b" }, '{"city":"b"}'],
  ])("for previous %j is %s", async (values, content) => {
    const project = await api.project();
    const model = await project.model(turns());
    await project.run(line("Plain", [set("before", values), agent()]));
    expect(model.requests[0].body.messages.slice(1)).toEqual([{ role: "user", content }]);
  });

  it("holds only the workflows picked for an Agent, from the connection that it names", async () => {
    const project = await api.project();
    await project.model(turns());
    const named = await project.model(turns(), { name: "Named" });
    const picked = await project.publish(line("Picked", [start(fields({}))]));
    await project.publish(line("Other"));
    await project.draft(line("Draft"));
    const run = await project.run(
      line("Plain", [
        agent({ llm_config_id: "Named", tool_workflow_ids: ["picked", picked.id, "draft"] }),
      ]),
    );
    expect(named.requests[0].toolNames).toEqual(["uc_picked", "__query_blackboard"]);
    expect(stepOf(run, "agent").input.capabilities_skipped).toMatchObject([
      { workflow_name: "draft", reason: "not published" },
    ]);
  });
});

describe("the loop", () => {
  it("asks once more, without tools, after max_iterations, and warns", async () => {
    const project = await api.project();
    const model = await project.model(({ toolNames, index }) =>
      toolNames[0] ? { calls: [call("uc_leave", { message: `${index}` })] } : { text: "So far." },
    );
    await project.publish(line("Leave"));
    const run = await project.run(line("Door", [superAgent({ max_iterations: 2 })]));
    expect(model.requests.map(({ toolNames }) => toolNames.length)).toEqual([3, 3, 0]);
    expect(run).toMatchObject({
      status: "succeeded",
      output: { response: "So far." },
      warnings: [{ code: "max_iterations" }],
    });

    const spans = (await api.spans(run, "agent", "model")).map(({ data }) => data);
    const outline = ({ messages, tools = [] }) => [
      tools.length,
      ...messages.map(({ role, content }) => `${role}: ${content ?? ""}`),
    ];
    expect(spans.map((_, index) => outline(requestAt(spans, index)))).toEqual(
      model.requests.map(({ body }) => outline(body)),
    );
    expect(spans.map(({ messages }) => messages.length)).toEqual([2, 1, 2]);
  });

  it("reports usage as its own and as the total with its children", async () => {
    const project = await api.project();
    const prices = { input_price_per_million: 500_000, output_price_per_million: 1_000_000 };
    await project.model(
      turns(
        { calls: [call("uc_child")], usage: { input: 4, output: 1 } },
        { text: "Done.", usage: { input: 4, output: 1 } },
      ),
      prices,
    );
    await project.model(turns({ text: "Child.", usage: { input: 90, output: 10 } }), {
      name: "Child",
      ...prices,
    });
    await project.publish(line("Child", [agent({ llm_config_id: "Child" })]));
    const run = await project.run(line("Door", [superAgent()]));
    const usage = {
      own: { input_tokens: 8, output_tokens: 2, cost: 6, unpriced_requests: 0 },
      total: { input_tokens: 98, output_tokens: 12, cost: 61, unpriced_requests: 0 },
    };
    expect(run).toMatchObject({ usage, offline_planner: false });
    expect(stepOf(run, "agent").usage).toEqual(usage);
    expect((await api.execution(run.children[0])).usage.total).toEqual({
      input_tokens: 90,
      output_tokens: 10,
      cost: 55,
      unpriced_requests: 0,
    });
  });

  it("keeps its record and transcript when the model fails", async () => {
    const project = await api.project();
    await project.model(({ index }) =>
      index === 0 ? { calls: [call("uc_leave")] } : { status: 401, error: "Bad key" },
    );
    await project.publish(line("Leave"));
    const run = await project.run(line("Door", [superAgent()]));
    expect(run.error).toMatchObject({ code: "model_auth", node_id: "agent" });
    expect(stepOf(run, "agent").input.capabilities_visible).toHaveLength(1);
    expect(await api.spans(run, "agent", "model")).toMatchObject([
      { status: "succeeded" },
      { status: "failed", data: { error: { code: "model_auth" } } },
    ]);
  });

  it("aborts the model's request when the run is cancelled", async () => {
    const asked = gate();
    const project = await api.project();
    const model = await project.model(() => (asked.open(), NEVER));
    const started = await api.start(await project.publish(line("Door", [superAgent()])));
    await asked.opened;
    await api.ok("POST", `/executions/${started.id}/cancel`);
    await model.requests[0].closed;
    expect(model.requests[0].aborted).toBe(true);
    expect(stepOf(await api.execution(started), "agent")).toMatchObject({
      status: "cancelled",
      spans: [{ kind: "memory" }, { kind: "model", status: "cancelled" }],
    });
  });

  async function startWithStuckGrandchild(config) {
    const stuck = gate();
    const service = await startService(() => (stuck.open(), NEVER));
    const project = await api.project();
    await project.model(({ toolNames }) => ({
      calls: [call(toolNames.findLast((it) => it.startsWith("uc_")))],
    }));
    await project.publish(line("Leaf", [http("call", service.url)]));
    await project.publish(line("Middle", [agent({ tool_workflow_ids: ["leaf"] })]));
    const started = await api.start(await project.publish(line("Door", [superAgent(config)])));
    return { started, stuck: stuck.opened, service, project };
  }

  it("cancels every descendant when the run is cancelled", async () => {
    const { started, stuck, service } = await startWithStuckGrandchild();
    await stuck;
    await api.ok("POST", `/executions/${started.id}/cancel`);
    const middle = await api.execution((await api.execution(started)).children[0]);
    expect(middle).toMatchObject({ status: "cancelled", children: [{ status: "cancelled" }] });
    await service.requests[0].closed;
  });

  it("fails with agent_timeout, and leaves no descendant running", async () => {
    const { started, project } = await startWithStuckGrandchild({ timeout_minutes: 0.03 });
    const run = await api.final(started);
    expect(run).toMatchObject({
      status: "failed",
      error: { code: "agent_timeout", node_id: "agent" },
    });
    const { data } = await api.ok("GET", `/projects/${project.id}/executions?children=true`);
    expect(new Set(data.filter(({ depth }) => depth > 1).map(({ status }) => status))).toEqual(
      new Set(["cancelled"]),
    );
  });

  it.each([
    [60, 120, 60],
    [200, 120, 115],
    [60, 10, 5],
    [60, 8, 4],
    [0.5, 8, 0.5],
  ])("with timeout_minutes %s and %s minutes left gets %s", (wanted, left, effective) => {
    expect(effectiveTimeout(wanted, left)).toBe(effective);
  });
});
