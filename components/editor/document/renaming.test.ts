import { expect, it } from "vitest";
import { line, set } from "@/test/documents";
import { changeName, changeNodeIds, renameInPins } from "./renaming";

const tested = (id, key) =>
  line("x", [set(id, { [key]: 1 })], {
    tests: [{ name: "t", stubs: { [id]: { [key]: 2 } }, expect: { steps: { [id]: {} } } }],
  });

it("a test's stubs and expected steps follow a node, and its stubs a field", () => {
  const renamed = changeNodeIds(new Map([["rate", "price"]]))(tested("rate", "net"));
  expect(renamed.tests).toEqual(tested("price", "net").tests);
  const named = { nodeId: "price", path: ["net"] };
  expect(changeName(named, "gross")(renamed).tests).toEqual(tested("price", "gross").tests);
});

it("a pinned output follows its own node's field, in each row", () => {
  const pin = (key) => ({ output: { rows: [{ [key]: 1 }, { [key]: 2 }] }, branch: null });
  const named = { nodeId: "start", path: ["rows", 0, "qty"] };
  expect(renameInPins({ start: pin("qty"), other: pin("qty") }, named, "count")).toEqual({
    start: pin("count"),
    other: pin("qty"),
  });
});
