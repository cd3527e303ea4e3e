import { describe, expect, it, onTestFinished, vi } from "vitest";
import { database } from "@/lib/platform/db/client";
import { DEFAULT_CONNECTION_OPTIONS } from "@/lib/projects/connection-schema";
import { agent, call, line, superAgent } from "@/test/documents";
import { chunk } from "@/test/model-server";
import { useRuntime } from "@/test/runtime";
import { gate } from "@/test/web-service";
import { chooseModel, openModel } from "./open-model";
import { Pacer } from "./pacer";

const api = useRuntime();

const DOWN = { status: 503, error: "Down for now", headers: { "retry-after": "0" } };
const SPENT = { status: 402, error: "No credit" };
const hello = () => ({ text: "Hello" });

async function connections(project) {
  const { data } = await api.ok("GET", `/projects/${project.id}/llm-configs`);
  return Object.fromEntries(data.map((connection) => [connection.name, connection]));
}

async function change(project, name, body) {
  return api.call("PATCH", `/llm-configs/${(await connections(project))[name].id}`, body);
}

/** "Main" is the default, and "Spare" its fallback. */
async function pair(main, spare, mainOptions = {}, spareOptions = {}) {
  const project = await api.project();
  const second = await project.model(spare, { name: "Spare", model: "spare", ...spareOptions });
  const link = { name: "Main", default: true, fallback_llm_config_id: "Spare" };
  return { project, main: await project.model(main, { ...link, ...mainOptions }), spare: second };
}

async function ask(project, signal = new AbortController().signal) {
  const model = await openModel(project.id, await chooseModel(project.id, null));
  const request = { purpose: "turn", messages: [{ role: "user", content: "Hi" }], tools: [] };
  return model.complete(request, { signal });
}

describe("a fallback", () => {
  it("takes over in mid-loop on another API, repeats no call, stays, and has its own prices", async () => {
    const usage = { input: 10, output: 0 };
    const { project, main, spare } = await pair(
      ({ index }) =>
        index === 0 ? { reasoning: "Secret plan", calls: [call("uc_ticket")], usage } : DOWN,
      ({ index }) =>
        index === 0 ? { calls: [call("uc_leave")], usage } : { text: "Done.", usage },
      { api: "anthropic", input_price_per_million: 100_000 },
      { api: "responses", input_price_per_million: 200_000 },
    );
    await project.publish(line("Ticket"));
    await project.publish(line("Leave"));
    const run = await project.run(line("Door", [superAgent()]));
    expect(run).toMatchObject({
      output: { response: "Done." },
      children: [{ status: "succeeded" }, { status: "succeeded" }],
      warnings: [{ code: "model_fallback", message: expect.stringContaining("Down for now") }],
      usage: { total: { cost: 5 } },
    });
    expect([main.requests.length, spare.requests.length]).toEqual([4, 2]);
    expect(spare.requests[0].toolResults).toHaveLength(1);
    expect(JSON.stringify(spare.requests)).not.toContain("Secret plan");
    const spans = await api.spans(run, "agent", "model");
    expect(spans.map(({ name, data }) => [name, data.fallback])).toEqual([
      ["scripted", undefined],
      ["spare", { from: "Main", cause: expect.stringContaining("HTTP 503") }],
      ["spare", { from: "Main", cause: null }],
    ]);
  });

  it.each([
    ["spent quota", SPENT, {}],
    [
      "a stall",
      { chunks: [chunk({ content: "So" })], end: "hang" },
      { idle_timeout_seconds: 0.05 },
    ],
    ["a rate limit too long to wait for", { status: 429, headers: { "retry-after": "9999" } }, {}],
  ])("answers after %s", async (_cause, failure, options) => {
    const { project } = await pair(() => failure, hello, options);
    expect((await ask(project)).message.content).toBe("Hello");
  });

  it.each([
    ["model_auth", { status: 401 }],
    ["model_error", { status: 400 }],
    ["content_filtered", { text: "So", finish: "content_filter" }],
  ])("is not asked after %s", async (code, failure) => {
    const { project, spare } = await pair(() => failure, hello);
    await expect(ask(project)).rejects.toMatchObject({ code });
    expect(spare.requests).toEqual([]);
  });

  it("may have one of its own, and the error names each that failed", async () => {
    const { project } = await pair(
      () => DOWN,
      () => SPENT,
    );
    await expect(ask(project)).rejects.toMatchObject({
      code: "model_quota",
      message: expect.stringMatching(/"Main".*Down for now.*"Spare".*No credit/),
    });
    await project.model(hello, { name: "Last" });
    await change(project, "Spare", { fallback_llm_config_id: "Last" });
    expect((await ask(project)).fallback.model.connection_name).toBe("Last");
  });

  it("must be a model server of the project that does not lead back", async () => {
    const { project } = await pair(hello, hello);
    const other = (await pair(hello, hello)).project;
    await api.ok("POST", `/projects/${project.id}/llm-configs`, {
      name: "Planner",
      api: "offline",
    });
    for (const [name, fallback, rule] of [
      ["Spare", "Main", "lead back"],
      ["Main", "Main", "lead back"],
      ["Main", "Planner", "offline planner"],
      ["Main", (await connections(other)).Spare.id, "of this project"],
    ]) {
      const { status, body } = await change(project, name, { fallback_llm_config_id: fallback });
      expect([status, body.error.message]).toEqual([422, expect.stringContaining(rule)]);
    }
    const { Main, Spare } = await connections(project);
    expect(Main.fallback_llm_config_id).toBe(Spare.id);
  });

  it.each([
    ["DELETE", undefined],
    ["PATCH", { api: "offline" }],
  ])("is one no longer after %s %j", async (method, body) => {
    const { project } = await pair(() => SPENT, hello);
    await api.ok(method, `/llm-configs/${(await connections(project)).Spare.id}`, body);
    expect((await connections(project)).Main.fallback_llm_config_id).toBeNull();
    await expect(ask(project)).rejects.toMatchObject({ code: "model_quota" });
  });
});

describe("a connection's limits", () => {
  it("keep no more than max_concurrent requests open, and a cancelled one gives up its place", async () => {
    const [project, release] = [await api.project(), gate()];
    let [open, most] = [0, 0];
    const script = async () => {
      most = Math.max(most, ++open);
      await release.opened;
      open -= 1;
      return hello();
    };
    const { requests } = await project.model(script, { max_concurrent: 2 });
    const cancelled = new AbortController();
    const replies = [1, 2, 3, 4].map(() => ask(project));
    const waiting = ask(project, cancelled.signal);
    await expect.poll(() => open).toBe(2);
    cancelled.abort(new Error("Stop"));
    await expect(waiting).rejects.toThrow("Stop");
    release.open();
    await Promise.all(replies);
    expect([most, requests.length]).toEqual([2, 4]);
  });

  it("space each attempt by requests_per_minute", async () => {
    const project = await api.project();
    const { requests } = await project.model(() => DOWN, { requests_per_minute: 1 });
    const queries = vi.spyOn(database().pool, "query");
    onTestFinished(() => queries.mockRestore());
    const asks = () => queries.mock.calls.filter(([text]) => /last_request_at/.test(text)).length;
    const cancelled = new AbortController();
    const reply = ask(project, cancelled.signal);
    await expect.poll(asks).toBe(2);
    await queries.mock.results.at(-1).value;
    cancelled.abort(new Error("Stop"));
    await expect(reply).rejects.toThrow("Stop");
    expect(requests).toHaveLength(1);
  });

  it("share that rate between processes", async () => {
    const project = await api.project();
    await project.model(hello, { name: "Main" });
    const { id } = (await connections(project)).Main;
    const pacers = [new Pacer(id), new Pacer(id)];
    const limits = { ...DEFAULT_CONNECTION_OPTIONS, requests_per_minute: 3000 };
    const begun = Date.now();
    const starts = pacers.flatMap((pacer) => {
      pacer.setLimits(limits);
      return [1, 2, 3].map(() => pacer.run(async () => Date.now(), new AbortController().signal));
    });
    // Five gaps of 20 ms, less the clocks' rounding. Two separate rates would need only two gaps.
    expect(Math.max(...(await Promise.all(starts))) - begun).toBeGreaterThanOrEqual(95);
  });
});

describe("a max_cost", () => {
  const PRICED = { input_price_per_million: 1 };
  const budget = { max_cost: 1 };
  const unpriced = (name) => [
    { code: "cost_unknown", path: "budget.max_cost", message: expect.stringContaining(name) },
  ];
  const problemsOf = async (project, nodes) =>
    (await project.draft(line("Ask", nodes, { budget }))).problems;

  it("is a problem while the connection or its fallback has no prices", async () => {
    const { project } = await pair(hello, hello);
    const draft = await project.draft(line("Ask", [agent()], { budget }));
    const publish = () => api.call("POST", `/workflows/${draft.id}/publish`);
    expect((await publish()).body.error.problems).toMatchObject(unpriced('"Main"'));
    await change(project, "Main", PRICED);
    expect((await publish()).body.error.problems).toMatchObject(unpriced('"Spare"'));
    await change(project, "Spare", PRICED);
    expect((await publish()).body.error).toBeUndefined();
  });

  it("counts the workflows that are called, and needs no prices for the planner", async () => {
    const project = await api.project();
    await api.ok("POST", `/projects/${project.id}/llm-configs`, {
      name: "Planner",
      api: "offline",
    });
    await project.model(hello, { name: "Local" });
    await project.publish(line("Leaf", [agent({ llm_config_id: "Local" })]));
    await project.publish(line("Middle", [agent({ tool_workflow_ids: ["leaf"] })]));
    expect(await problemsOf(project, [agent()])).toEqual([]);
    expect(await problemsOf(project, [agent({ tool_workflow_ids: ["middle"] })])).toMatchObject(
      unpriced('"Local"'),
    );
  });

  it("of a published version only warns once the prices are gone, also when an agent calls it", async () => {
    const project = await api.project();
    await project.model(
      ({ toolNames, toolResults }) =>
        toolNames[0] && !toolResults[0] ? { calls: [call("uc_ask")] } : hello(),
      { name: "Main", ...PRICED },
    );
    await project.publish(line("Ask", [agent()], { budget }));
    await change(project, "Main", { input_price_per_million: null });
    const { children } = await project.run(line("Door", [superAgent()]));
    expect(await api.final(children[0])).toMatchObject({
      status: "succeeded",
      warnings: [{ code: "cost_unknown" }],
    });
  });
});
