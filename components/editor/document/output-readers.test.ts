import { expect, it } from "vitest";
import type { DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { renameOutput, strandedReads } from "./output-readers";

const ask = { id: "ask", type: "agent", config: { output_fields: { a: {}, ab: {} } } };
const set = (id: string, text: string) => ({ id, type: "set", config: { values: { text } } });
const condition = (left: string) => ({
  id: "if",
  type: "condition",
  config: { cases: [{ id: "yes", rules: [{ left, op: "eq", right: "ask.a" }] }] },
});

function graph(wiring: string, ...nodes: DocumentNode[]): WorkflowDocument {
  const edges = wiring.split(" ").map((it) => it.split(">") as [string, string]);
  return { name: "Test", nodes, edges: edges.map(([source, target]) => ({ source, target })) };
}

it("renames an output in its place, with the references to it and nothing else", () => {
  const before = graph(
    "ask>if if>near near>far",
    ask,
    condition("ask.a"),
    set("near", "{{ previous.a }} {{ ask.ab ?? ask['a'][0].b }} ask.a \\{{ ask.a }}"),
    set("far", "{{ previous.a }} {{ near.a }}"),
  );
  const untouched = structuredClone(before);
  const { nodes } = renameOutput("ask", "a", "long")(before);
  expect(Object.keys(nodes[0]!.config!.output_fields!)).toEqual(["long", "ab"]);
  expect(nodes.slice(1, 3)).toEqual([
    condition("ask.long"),
    set("near", "{{ previous.long }} {{ ask.ab ?? ask.long[0].b }} ask.a \\{{ ask.a }}"),
  ]);
  expect(nodes[3]).toBe(before.nodes[3]);
  expect(before).toEqual(untouched);
});

it("keeps hold of the references through a name that is not legal", () => {
  const before = graph("ask>if", ask, condition("ask.a"));
  const halfTyped = renameOutput("ask", "a", 'a "b.')(before);
  expect(renameOutput("ask", 'a "b.', "a")(halfTyped)).toEqual(before);
});

it("leaves `previous` after a join alone unless it names the node, and reports it", () => {
  const text = (key: string) => `{{ previous.a }} {{ previous.ask.${key} }} {{ previous.other.a }}`;
  const before = graph("ask>join other>join", ask, set("other", ""), set("join", text("a")));
  const after = renameOutput("ask", "a", "z")(before);
  expect(after.nodes[2]).toEqual(set("join", text("z")));
  expect(strandedReads(after, "ask", ["z", "ab"])).toMatchObject([{ reference: "previous.a" }]);
});

it("reports each read of an output that is gone, unless it has a fallback", () => {
  const text = "{{ ask.response }} {{ ask.response }} {{ ask.gone ?? 1 }} {{ ask.a }} {{ ask }}";
  const document = graph("ask>say", ask, set("say", text), set("broken", "{{ ask."));
  expect(strandedReads(document, "ask", ["a"])).toMatchObject([
    { node: { id: "say" }, reference: "ask.response" },
  ]);
});

it("renames an output in shared instructions, and `previous` only where it means that to all", () => {
  const user = (id: string, agent_id: string) => ({ id, type: "agent", config: { agent_id } });
  const instructions = "{{ ask.a }} {{ previous.a }}";
  const before = {
    ...graph("ask>x ask>y y>z", ask, user("x", "near"), user("y", "mixed"), user("z", "mixed")),
    agents: { near: { instructions }, mixed: { instructions } },
  };
  expect(renameOutput("ask", "a", "b")(before)).toMatchObject({
    agents: {
      near: { instructions: "{{ ask.b }} {{ previous.b }}" },
      mixed: { instructions: "{{ ask.b }} {{ previous.a }}" },
    },
  });
});
