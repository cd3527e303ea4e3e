import { expect, it } from "vitest";
import { describeChanges } from "./changes";

const start = { id: "start", type: "start" };
const before = {
  name: "Rates",
  nodes: [
    start,
    { id: "ask", type: "agent", config: { instructions: "a" } },
    { id: "end", type: "end" },
  ],
  edges: [{ source: "ask", target: "end" }],
};

it("puts each difference into words", () => {
  const after = {
    name: "Daily rates",
    nodes: [
      { ...start, position: { x: 1, y: 1 } },
      { id: "ask", type: "agent", config: { instructions: "b", llm_config_id: "fast" } },
      { id: "set-2", type: "set" },
    ],
    edges: [{ source: "ask", target: "set-2" }],
  };
  expect(describeChanges(before, after).map(({ text }) => text)).toEqual([
    "Changed the name to “Daily rates”",
    "Changed the instructions and model of “ask”",
    "Added “Set 2”",
    "Removed “End”",
    "Connected “ask” → “Set 2”",
    "Disconnected “ask” → “End”",
    "Moved nodes on the canvas",
  ]);
});

it("finds nothing between equal drafts, and copes with one that cannot be drawn", () => {
  expect(describeChanges(before, structuredClone(before))).toEqual([]);
  expect(describeChanges(before, { ...before, nodes: 3 })).toEqual([
    { kind: "changed", text: "Changed the nodes" },
  ]);
});

it("names changes of memory, contracts and the budget", () => {
  const config = { instructions: "a", memory_enabled: false, input_fields: {}, output_fields: {} };
  const nodes = before.nodes.with(1, { id: "ask", type: "agent", config });
  const after = { ...before, nodes, budget: { max_tokens: 50_000, max_cost: 0.25 } };
  expect(describeChanges(before, after).map(({ text }) => text)).toEqual([
    "Set the budget: up to 50,000 tokens and a cost of 0.25",
    "Changed the built-in memory, inputs and outputs of “ask”",
  ]);
  expect(describeChanges(after, before)[0]?.text).toBe("Removed the budget");
});
