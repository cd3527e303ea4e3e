import { expect, it } from "vitest";
import { unitVector } from "@/lib/ai/search/vector-index";
import { likenessOf } from "./likeness";

const DIMENSIONS = 64;
const along = (...axes) =>
  unitVector(Float32Array.from({ length: DIMENSIONS }, (_, at) => Number(axes.includes(at))));
const unrelated = Array.from({ length: 30 }, (_, index) => [along(30 + index)]);

async function scores(workflows, request, clauses = []) {
  const all = [...workflows, ...unrelated];
  const { score } = await likenessOf(all, DIMENSIONS);
  return score(request, clauses, new Uint8Array(all.length).fill(1));
}

it("puts a workflow that stands alone before a crowd that is as near to the request", async () => {
  const crowd = [3, 4, 5, 6].map((axis) => [along(1, 2, axis)]);
  const [alone, crowded] = await scores([[along(7, 8, 9)], ...crowd], along(1, 7));
  expect(alone - crowded).toBeGreaterThan(0.2);
});

it("finds a use that only one example shows", async () => {
  const varied = [1, 2, 3, 4, 5, 6].map((axis) => along(axis));
  const [byExample, byDescription] = await scores([varied, [along(6, 7, 8)]], along(6));
  expect(byExample).toBeGreaterThan(byDescription);
});

it("counts a clause that the whole request's vector has lost", async () => {
  const found = await scores([[along(1)], [along(2)], [along(3)]], along(1), [along(1), along(3)]);
  expect(found[0]).toBeGreaterThan(found[2]);
  expect(found[2] - found[1]).toBeGreaterThan(0.1);
});

it("gives no score to a workflow that is not allowed or has no vector", async () => {
  const { score } = await likenessOf([[along(1), along(2)], [], [along(3)]], DIMENSIONS);
  const found = score(along(1), [], Uint8Array.of(0, 1, 1));
  expect([...found].map(Number.isNaN)).toEqual([true, true, false]);
});

it("keeps twins tied among more than it compares, and is not moved by a draft", async () => {
  const many = Array.from({ length: 1500 }, (_, at) => [along(3 + (at % 61), 3 + (at % 59))]);
  const workflows = [[along(1)], [along(1)], [along(1)], ...many];
  const found = await scores(workflows, along(1, 5));
  expect(new Set(found.slice(0, 3)).size).toBe(1);
  expect((await scores([[], ...workflows], along(1, 5))).slice(1)).toEqual(found);
});
