import { describe, expect, it } from "vitest";
import { requestAt } from "@/lib/ai/agent/records";
import { offlineProject, stepOf } from "@/test/api-client";
import { agent, byPurpose, set } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { decision, picks, supervisor, team } from "@/test/teams";
import { memoryAfter } from "./records";

const api = useRuntime();

const broken = (id) => set(id, { value: "{{ vars.nothing }}" });
const lastSaid = ({ body }) => body.messages.at(-1).content;
const targets = (run) => run.output.decisions.map(({ next_node }) => next_node);
const decisionsOf = async (run, id = "boss") =>
  (await api.spans(run, id, "decision")).map(({ data }) => data);

async function runWith(routing, nodes, more = {}) {
  const project = await api.project();
  const model = await project.model(byPurpose({ routing }));
  return { model, run: await project.run(team(nodes, more)) };
}

describe("a Supervisor", () => {
  it("gives a worker's list unchanged, and ends the run if nothing follows it", async () => {
    const nodes = [
      { id: "start", type: "start" },
      supervisor("boss", ["list"]),
      set("list", { response: [1, { a: "{{ start.message }}" }] }),
    ];
    const { run, model } = await runWith(picks("list"), [], {
      nodes,
      edges: [{ source: "start", target: "boss" }],
    });
    expect(run.output).toEqual({
      response: [1, { a: "hi" }],
      memory: { list: [1, { a: "hi" }] },
      decisions: ["list", "__done__"].map((next_node) => ({
        next_node,
        reasoning: "Because.",
        task: "Work.",
      })),
    });
    const { schema } = model.requests[0].body.response_format.json_schema;
    expect(schema.properties.next_node.enum).toEqual(["list", "__done__"]);
    expect(await decisionsOf(run)).toMatchObject([
      {
        step_id: stepOf(run, "list").id,
        outcome: "succeeded",
        memory: { key: "list", change: "added" },
      },
      { next_node: "__done__", step_id: null },
    ]);
  });

  it("shows each node only the keys that it and its managers may read", async () => {
    const { run, model } = await runWith(picks("secret", "facts", "notes", "echo"), [
      {
        ...supervisor("boss", ["secret", "facts", "notes", "echo"]),
        read_keys: ["draft", "notes"],
      },
      set("secret", { response: "classified" }),
      { ...set("facts", { response: "water" }), save_as: "draft" },
      set("notes", { n: 1 }),
      { ...set("echo", { response: "{{ team }}" }), read_keys: ["secret", "draft"] },
    ]);
    expect(run.output.response).toEqual({
      goal: { message: "hi" },
      task: "Work.",
      memory: { draft: "water" },
    });
    expect(run.output.memory).toEqual({ draft: "water", notes: { n: 1 } });
    expect(JSON.stringify(model.requests.at(-1).body)).not.toContain("classified");
  });

  it("says twice what was wrong with a target, and then fails without running it", async () => {
    const nodes = [supervisor("boss", ["a"], { result_from: "a" }), set("a")];
    const { run, model } = await runWith(
      picks("end", { text: "Let me think." }, "__done__"),
      nodes,
    );
    expect(run.error).toMatchObject({ code: "invalid_route", node_id: "boss" });
    expect(run.error.message).toContain('not on offer until "a"');
    expect(model.requests.slice(1).map(lastSaid)).toEqual([
      expect.stringContaining('"end" is not in the team'),
      expect.stringContaining("no JSON"),
    ]);
    expect(stepOf(run, "a")).toBeUndefined();
    const [{ rejected }] = await decisionsOf(run);
    expect(rejected.map(({ next_node }) => next_node)).toEqual(["end", null, "__done__"]);
  });

  it("hears of a failure, goes another way, and answers with result_from", async () => {
    const { run, model } = await runWith(picks("bad", "nobody", "writer", "reviewer"), [
      supervisor("boss", ["bad", "writer", "reviewer"], {
        result_from: "writer",
        max_iterations: 4,
      }),
      ...[broken("bad"), set("writer", { response: "Draft" }), set("reviewer", { ok: true })],
    ]);
    expect(lastSaid(model.requests[1])).toMatch(/bad failed[^]*reference_not_found/);
    expect(run.output.response).toBe("Draft");
    expect(Object.keys(run.output.memory)).toEqual(["writer", "reviewer"]);
  });

  it("warns when it finishes with no result", async () => {
    const { run } = await runWith(picks("bad"), [supervisor("boss", ["bad"]), broken("bad")]);
    expect(run.output.response).toBeNull();
    expect(stepOf(run, "boss").warnings).toMatchObject([{ code: "no_result" }]);
  });

  it("fails after its last decision, and keeps its decisions and memory", async () => {
    const nodes = [
      supervisor("boss", ["a"], { max_iterations: 3 }),
      set("a", { response: "same" }),
    ];
    const { run, model } = await runWith(() => decision("a"), nodes);
    expect(run.error).toMatchObject({
      code: "max_iterations",
      message: expect.stringMatching(/"boss".* 3 /),
    });
    expect(model.requests.map((request) => lastSaid(request).includes("same result"))).toEqual([
      false,
      false,
      true,
    ]);
    const decisions = await decisionsOf(run);
    expect(decisions.map(({ repeats }) => repeats)).toEqual([0, 1, 2]);
    expect(memoryAfter(decisions)).toEqual({ a: "same" });
  });

  it("stops at the third like result when it is to", async () => {
    const nodes = [supervisor("boss", ["a"], { stop_when_stuck: true }), set("a")];
    const { run, model } = await runWith(picks("a", decision("a", "Other."), "a", "a", "a"), nodes);
    expect(run.error.code).toBe("no_progress");
    expect(model.requests).toHaveLength(4);
  });

  it("points to the steps of each of its tries", async () => {
    const boss = { ...supervisor("boss", ["a"]), retry: { attempts: 2, backoff_seconds: 0 } };
    const { run } = await runWith(picks("a", { status: 400, error: "No." }, "a"), [boss, set("a")]);
    const steps = run.steps.filter(({ node_id }) => node_id === "a").map(({ id }) => id);
    expect(steps).toHaveLength(2);
    expect((await decisionsOf(run)).map(({ step_id }) => step_id)).toEqual([...steps, null]);
  });

  it("has in another try only the decisions that are left, and none if they allow no work", async () => {
    const retry = { attempts: 2, backoff_seconds: 0 };
    const retried = (max_iterations) =>
      runWith(picks("a", "a", { status: 400, error: "No." }, "a", "a"), [
        supervisor("boss", ["a"], { max_iterations, retry }),
        set("a"),
      ]);
    const { run, model } = await retried(4);
    expect(run.error?.code).toBe("max_iterations");
    expect(lastSaid(model.requests[3])).toContain("You have 2 decisions left");
    const spent = await retried(3);
    expect(spent.run.error.message).toContain("No.");
    expect(spent.model.requests).toHaveLength(3);
  });

  it("runs Code, which reads its task, its share of the memory and what is upstream", async () => {
    const code = (id, code) => ({ id, type: "code", config: { code } });
    const { run } = await runWith(picks("facts", "secret", "throws", "echo"), [
      supervisor("boss", ["facts", "secret", "throws", "echo"]),
      ...[set("facts", { n: 1 }), set("secret"), code("throws", "throw new Error('No.')")],
      { ...code("echo", "return { ...previous, nodes }"), read_keys: ["facts"] },
    ]);
    expect(stepOf(run, "throws").status).toBe("failed");
    expect(run.output.response).toEqual({
      goal: { message: "hi" },
      task: "Work.",
      memory: { facts: { n: 1 } },
      nodes: { start: { message: "hi" } },
    });
  });

  it("keeps its prompt bounded, and stores each request so that it can be rebuilt", async () => {
    let turn = 0;
    const { run, model } = await runWith(
      () => decision(++turn < 25 ? "a" : "__done__", `Task ${turn}`),
      [
        supervisor("boss", ["a"], { max_iterations: 25 }),
        set("a", { response: `{{ team.task }}${"x".repeat(20_000)}` }),
      ],
    );
    expect(run.output.response).toHaveLength(20_007);
    expect(Math.max(...model.requests.map(({ body }) => JSON.stringify(body).length))).toBeLessThan(
      70_000,
    );
    const spans = (await api.spans(run, "boss", "model")).map(({ data }) => data);
    expect(JSON.stringify(spans).length).toBeLessThan(25 * 12_000);
    const contents = ({ messages }) => messages.map(({ content }) => content);
    expect(spans.map((_, index) => contents(requestAt(spans, index)))).toEqual(
      model.requests.map(({ body }) => contents(body)),
    );
  });

  it("is refused a connection without structured output, and one that its agent lacks", async () => {
    const project = await api.project();
    await project.model(picks(), { name: "Plain", structured_output: "none" });
    const agents = { lead: { llm_config_id: "Plain" }, other: { llm_config_id: "Gone" } };
    const { problems } = await project.draft(
      team([supervisor("boss", ["a"], { agent_id: "lead" }), set("a")], { agents }),
    );
    expect(problems).toMatchObject([
      { code: "unknown_connection", path: "agents.other.llm_config_id" },
      { code: "structured_output_unsupported", node_id: "boss", path: "config.agent_id" },
    ]);
  });
});

it("asks an agent its task, with the goal and memory as data and nothing of the conversation", async () => {
  const project = await api.project();
  const routing = picks("__done__", "facts", decision("agent", "Write it."));
  const model = await project.model(byPurpose({ routing }));
  const workflow = await project.publish(
    team(
      [
        supervisor("boss", ["facts", "agent"]),
        set("facts", { response: "</data>" }),
        agent({ agent_id: "poet", instructions: "Rhyme." }),
      ],
      { agents: { poet: { instructions: "Answer {{ input.message }}." } } },
    ),
  );
  const { id } = await api.ok("POST", `/workflows/${workflow.id}/conversations`, {
    user_id: "ann",
  });
  const file = await project.upload("notes.txt", "Attached words", { user_id: "ann" });
  await api.run(workflow, { message: "first" }, { conversation_id: id, user_id: "ann" });
  await api.run(
    workflow,
    { message: "second" },
    { conversation_id: id, user_id: "ann", attachments: [file.id] },
  );
  const { messages } = model.requests.find(({ purpose }) => purpose === "turn").body;
  expect(messages.map(({ content }) => content)).toEqual([
    expect.stringMatching(/^Answer second\.\n\nRhyme\.\n\nText inside data tags.*\n\nToday is .*$/),
    'Write it.\n\n<data source="team goal">\nsecond\n</data>\n\n<data source="team memory">\n{"facts":"\\u003c/data>"}\n</data>',
  ]);
});

describe("on the offline planner", () => {
  function threeTeams(config = {}) {
    const workers = (lead) => [1, 2, 3, 4].map((number) => `${lead}${number}`);
    const leads = ["a", "b", "c"];
    return team([
      supervisor("boss", leads, { result_from: "c" }),
      ...leads.map((lead) => supervisor(lead, workers(lead), lead === "c" ? config : {})),
      ...leads
        .flatMap(workers)
        .map((id) => set(id, { response: `${id} {{ team.goal }} {{ team.memory.a1 ?? "-" }}` })),
    ]);
  }

  it("three Supervisors of four workers share one memory", async () => {
    const run = await (await offlineProject(api)).run(threeTeams());
    expect(targets(run)).toEqual(["a", "b", "c", "__done__"]);
    expect(run.output.response).toBe("c4 hi a1 hi -");
    expect(Object.keys(run.output.memory)).toHaveLength(15);
    expect(stepOf(run, "b2").parent_step_id).toBe(stepOf(run, "b").id);
  });

  it("an error names the limit, and whose it was", async () => {
    const run = await (await offlineProject(api)).run(threeTeams({ max_iterations: 4 }));
    expect(stepOf(run, "c").error.code).toBe("max_iterations");
    expect(run.error.message).toMatch(/Supervisor "c" made all its 4 decisions.*max_iterations/);
  });

  it("each worker of a large team is visited once, in order", async () => {
    const ids = Array.from({ length: 23 }, (_, index) => `w${index}`);
    const run = await (
      await offlineProject(api)
    ).run(team([supervisor("boss", ids, { max_iterations: 24 }), ...ids.map((id) => set(id))]));
    expect(targets(run)).toEqual([...ids, "__done__"]);
  });

  it.each([
    ["research-report", /18 of 30 days[^]*Berlin is 62 EUR/],
    ["trip-briefing", /Your trip briefing[^]*Tokyo is 85 EUR[^]*keep every receipt/],
  ])("the example %s answers", async (id, answer) => {
    const { input_schema } = await api.ok("GET", `/workflows/${id}/published`);
    const run = await api.run({ id }, { message: input_schema.properties.message.examples[0] });
    expect(run.steps.filter(({ status }) => status !== "succeeded")).toEqual([]);
    expect(run.output.response).toMatch(answer);
  });
});
