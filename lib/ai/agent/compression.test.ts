import { describe, expect, it } from "vitest";
import { unfence } from "@/lib/core/fence";
import { settings } from "@/lib/platform/settings/settings";
import { agent, byPurpose, call, end, line, set, superAgent, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { requestAt } from "./records";

const api = useRuntime();

const RECALL = "__query_blackboard";
const long = `${"a".repeat(25_000)} ticket T-4711 ${"z".repeat(25_000)}`;
const overflow = { status: 400, error: "This model's maximum context length is 8192 tokens." };
/** Gives these replies in order, whatever the history looks like. */
const inOrder =
  (...replies) =>
  () =>
    replies.length > 0
      ? [replies.shift()].map((it) => (Array.isArray(it) ? { calls: it } : it))[0]
      : { text: "Done." };

async function run(scripts, config = {}, nodes = [superAgent(config)]) {
  const project = await api.project();
  const model = await project.model(
    byPurpose({ summary: () => ({ text: "Looked it up." }), ...scripts }),
  );
  await project.publish(line("Lookup", [end(long)]));
  const execution = await project.run(line("Door", nodes));
  return {
    execution,
    requests: model.requests,
    purposes: model.requests.map(({ purpose }) => purpose),
  };
}

describe("the blackboard", () => {
  it("keeps a whole result, which the model can list, search and read in pages", async () => {
    const recalls = [
      {},
      { query: "t-4711" },
      { id: "agent-1", offset: 20_000 },
      { action: "read", offset: 40_000 },
      { id: "nope" },
      { offset: "x" },
    ];
    const { execution, requests } = await run(
      {
        turn: turns(
          [call("uc_lookup")],
          recalls.map((args) => call(RECALL, args)),
        ),
      },
      { max_capability_calls: 1 },
    );
    const [cut, listed, found, middle, last, unknown, invalid] = requests.at(-1).toolResults;
    expect(cut).toContain(`${RECALL}: its id is "agent-1", and the next offset is 20000`);
    expect(JSON.parse(unfence(listed))).toMatchObject({
      id: "agent-1",
      tool_name: "uc_lookup",
      characters: long.length + 2,
    });
    expect(found).toMatch(/agent-1 at offset \d+: a+ ticket T-4711 z+\n/);
    expect(middle).toContain("offset 40000");
    expect(JSON.parse([cut, middle, last].map(unfence).join(""))).toBe(long);
    expect([unknown, invalid]).toEqual([
      expect.stringContaining("agent-1"),
      "offset must be a whole number.",
    ]);
    expect((await api.ok("GET", `/executions/${execution.id}/artifacts`)).data).toMatchObject([
      { type: "sub_agent_result", content: long, child_id: execution.children[0].id },
    ]);
  });

  it("is shared by the agents of one run, and by no other run", async () => {
    const second = { ...agent({ tool_workflow_ids: ["lookup"] }), id: "second" };
    const turn = inOrder([call(RECALL, {})], [call("uc_lookup")], { text: "First." }, [
      call(RECALL, { query: "T-4711" }),
    ]);
    const { requests } = await run({ turn }, {}, [superAgent(), second]);
    expect(requests[1].toolResults[0]).toContain("(empty)");
    expect(requests.at(-1).toolResults[0]).toContain("agent-1 at offset");
  });

  it("when it is off leaves no tool and no artifact", async ({ onTestFinished }) => {
    settings().blackboard = false;
    onTestFinished(() => void (settings().blackboard = true));
    const { execution, requests } = await run(
      { turn: inOrder([call("uc_lookup")]) },
      { context_compression_threshold: 100 },
    );
    expect(JSON.stringify(requests.map(({ body }) => body))).not.toMatch(/blackboard/);
    expect((await api.ok("GET", `/executions/${execution.id}/artifacts`)).data).toEqual([]);
  });
});

describe("compression", () => {
  it("past the threshold leaves the request, a summary and an index, and an id can still be read", async () => {
    const turn = inOrder([call("uc_lookup")], [call(RECALL, { query: "ticket" })]);
    const { execution, requests, purposes } = await run(
      { turn },
      { context_compression_threshold: 100 },
    );
    expect(purposes).toEqual(["turn", "summary", "turn", "turn"]);
    expect(requests[2].body.messages).toMatchObject([
      { role: "system" },
      { role: "user", content: expect.stringMatching(/^hi\n[^]*Looked it up\.[^]*"id":"agent-1"/) },
    ]);
    expect(requests[3].toolResults).toEqual([expect.stringContaining("T-4711")]);
    expect(await api.spans(execution, "agent", "compression")).toMatchObject([
      { status: "succeeded", data: { reason: "threshold", summary: "Looked it up." } },
    ]);

    const spans = (await api.spans(execution, "agent", "model")).map(({ data }) => data);
    const outline = ({ messages, tools = [] }) => [
      tools.length,
      ...messages.map(({ content }) => content ?? ""),
    ];
    expect(spans.map((_, index) => outline(requestAt(spans, index)))).toEqual(
      requests.map(({ body }) => outline(body)),
    );
  });

  it("starts at 120,000 characters by default, and never at a threshold of 0", async () => {
    const lookups = (count) => Array(count).fill(call("uc_lookup"));
    expect((await run({ turn: inOrder(lookups(5), lookups(1)) })).purposes).toEqual([
      "turn",
      "turn",
      "summary",
      "turn",
    ]);
    const never = await run(
      { turn: inOrder(lookups(7), overflow) },
      { context_compression_threshold: 0 },
    );
    expect([never.purposes, never.execution.error.code]).toEqual([
      ["turn", "turn"],
      "context_overflow",
    ]);
  });

  it("follows an overflow, with a shorter text to summarise, and asks once more", async () => {
    const { execution, requests, purposes } = await run({
      turn: inOrder([call("uc_lookup")], overflow),
      summary: inOrder(overflow, { text: "Short." }),
    });
    expect([execution.status, ...purposes]).toEqual([
      "succeeded",
      "turn",
      "turn",
      "summary",
      "summary",
      "turn",
    ]);
    const [refused, half, eighth] = requests
      .slice(1, 4)
      .map(({ body }) => body.messages.at(-1).content.length);
    expect([half < refused * 0.6, eighth < refused * 0.2]).toEqual([true, true]);
    expect(
      (await run({ turn: inOrder([call("uc_lookup")], overflow, overflow) })).execution.error.code,
    ).toBe("context_overflow");
  });

  it("keeps the history, with a warning, when summarising fails", async () => {
    const { execution, requests } = await run(
      { turn: inOrder([call("uc_lookup")]), summary: () => ({ text: " " }) },
      { context_compression_threshold: 100 },
    );
    expect(execution).toMatchObject({
      status: "succeeded",
      warnings: [{ code: "compression_failed" }],
    });
    expect(requests.at(-1).toolResults).toHaveLength(1);
  });

  it("tries a summariser that fails again only when the history has doubled", async () => {
    const turn = inOrder(...[..."abcdefgh"].map((message) => [call("uc_lookup", { message })]));
    const { purposes } = await run(
      { turn, summary: () => ({ text: "" }) },
      { context_compression_threshold: 100 },
    );
    expect(purposes.filter((purpose) => purpose === "summary")).toHaveLength(3);
  });

  it("is not set off by a long request, which it would keep anyway", async () => {
    const nodes = [set("long", { message: "x".repeat(130_000) }), superAgent()];
    expect((await run({ turn: inOrder([call("uc_lookup")]) }, {}, nodes)).purposes).toEqual([
      "turn",
      "turn",
    ]);
  });

  it("keeps the request to conclude, and does not start the turns again", async () => {
    const turn = ({ toolNames }) =>
      toolNames[0] ? { calls: [call("uc_lookup")] } : { text: "So far." };
    const { requests, purposes } = await run(
      { turn },
      { context_compression_threshold: 100, max_iterations: 2 },
    );
    expect(purposes).toEqual(["turn", "summary", "turn", "summary", "turn"]);
    expect(requests.at(-1).body.messages.slice(1)).toMatchObject([
      { role: "user", content: expect.stringMatching(/cannot call any more tools/) },
    ]);
  });
});
