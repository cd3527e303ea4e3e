import fc from "fast-check";
import { expect, it } from "vitest";
import { teamOf } from "../document/teams";
import { fieldChanges } from "./field-changes";
import { overlay } from "./overlay";
import { wordDiff } from "./word-diff";

const node = (id: string, x: number, config = {}, type = "set") => ({
  id,
  type,
  config,
  position: { x, y: 0 },
});

it("draws both documents as one, and marks neither a move nor a new order of keys", () => {
  const before = {
    name: "A",
    nodes: [node("same", 0, { a: 1, b: 2 }), node("edited", 300, { a: 1 }), node("gone", 600)],
    edges: [
      { source: "same", target: "edited" },
      { source: "edited", target: "gone" },
    ],
  };
  const after = (x: number) => ({
    name: "A",
    nodes: [node("same", 10, { b: 2, a: 1 }), node("edited", 300, { a: 2 }), node("new", x)],
    edges: [
      { source: "same", target: "edited" },
      { source: "edited", target: "new" },
    ],
  });
  const { document, nodes, edges } = overlay(before, after(900));
  expect(Object.fromEntries(nodes)).toEqual({ edited: "changed", gone: "removed", new: "added" });
  expect([...edges.values()]).toEqual(["removed", "added"]);
  expect(document.edges).toHaveLength(3);
  expect(document.nodes.map(({ position }) => position?.x)).toEqual([10, 300, 900, 600]);
  // The new node took the place of the removed one, so all are laid out afresh.
  expect(overlay(before, after(620)).document.nodes.some((it) => it.position)).toBe(false);
});

it("keeps the link to a worker that left its team", () => {
  const team = (...managed_nodes: string[]) => ({
    name: "A",
    nodes: [node("lead", 0, { managed_nodes }, "supervisor"), node("a", 300), node("b", 600)],
  });
  const { document, edges } = overlay(team("a"), team("b"));
  expect(teamOf(document.nodes[0]!)).toEqual(["b", "a"]);
  expect([...edges.values()]).toEqual(["removed", "added"]);
});

it("finds the innermost values that differ", () => {
  const before = { cases: [{ id: "a", right: 1 }], tags: ["x"], off: null };
  const after = { cases: [{ id: "a", right: 2 }], tags: ["x", "y"], constructor: {} };
  expect(fieldChanges(before, after)).toEqual([
    { path: ["cases", "1", "right"], before: 1, after: 2 },
    { path: ["tags"], before: ["x"], after: ["x", "y"] },
    { path: ["off"], before: null, after: undefined },
    { path: ["constructor"], before: undefined, after: {} },
  ]);
});

it("marks whole words, and loses no text of either side", () => {
  const marked = wordDiff("Be brief and kind.", "Be thorough and kind.").filter(
    (it) => it.kind !== "same",
  );
  expect(marked.map(({ text }) => text)).toEqual(["brief", "thorough"]);
  const text = fc.string({ unit: fc.constantFrom("a", "bc", " ", "\n", ".", "é", "😀") });
  const property = fc.property(text, text, (before, after) => {
    const without = (kind: string) =>
      wordDiff(before, after)
        .filter((it) => it.kind !== kind)
        .map((it) => it.text)
        .join("");
    expect([without("added"), without("removed")]).toEqual([before, after]);
  });
  fc.assert(property, { seed: 1 });
});
