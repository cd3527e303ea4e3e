import { expect, it } from "vitest";
import { mergeProposal } from "./merge-proposal";

const node = (id: string, x?: number, values = {}) => ({
  ...{ id, type: "set", config: { values } },
  ...(x !== undefined && { position: { x, y: 0 } }),
});
const chain = (...nodes: { id: string }[]) => ({
  name: "Chain",
  nodes,
  edges: nodes.slice(1).map(({ id }, at) => ({ source: nodes[at].id, target: id })),
});

it("keeps what the builder changed meanwhile, also where the model changed the same value", () => {
  const base = chain(node("a", 0, { x: 1, y: 1 }), node("b", 400));
  const current = { ...chain(node("a", 0, { x: "mine", y: 1 }), node("b", 500)), name: "Mine" };
  const draft = chain(node("a", 0, { x: "model's", y: 2 }), node("b", 400));
  expect(mergeProposal(current, { base, draft })).toEqual({
    ...chain(node("a", 0, { x: "mine", y: 2 }), node("b", 500)),
    name: "Mine",
  });
});

it("places new nodes clear of the others, and moves none of the builder's", () => {
  const [a, b, c] = [node("a", 0), node("b", 320), node("c", 640)];
  const base = chain(a, b, c);
  const { nodes } = mergeProposal(base, {
    base,
    draft: chain(a, node("new"), node("newer"), b, c),
  });
  expect(nodes).toEqual(expect.arrayContaining([a, b, c]));
  const [first, second] = nodes.filter(({ id }) => id.startsWith("new")).map((it) => it.position);
  expect(first.x).toBeGreaterThan(0);
  expect(first.y).toBeGreaterThan(0);
  expect(second.x).toBeGreaterThan(first.x);
});
