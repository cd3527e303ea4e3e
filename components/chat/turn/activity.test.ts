import { expect, test } from "vitest";
import { type Call, NO_ACTIVITY, textOf, withCall, withText } from "./activity";

const said = (...events: [string, number, string][]) =>
  textOf(
    events
      .map(([step_id, offset, text]) => ({ step_id, offset, text }))
      .reduce(withText, NO_ACTIVITY),
  );

test("text that is sent again is not doubled", () => {
  expect(said(["a", 0, "One "], ["a", 4, "two"], ["a", 0, "One two three"])).toBe("One two three");
});

test("a new turn replaces what the last one said", () => {
  expect(said(["a", 0, "Let me look."], ["a", 0, "62"])).toBe("62");
});

test("two steps that speak at once are kept apart", () => {
  expect(said(["a", 0, "One "], ["b", 0, "Other"], ["a", 4, "two"])).toBe("One two");
});

test("a call that ends keeps its place", () => {
  const events = [
    { id: "1", status: "running" },
    { id: "2", status: "running" },
    { id: "1", status: "succeeded" },
  ] as Call[];
  expect(events.reduce(withCall, NO_ACTIVITY).calls).toEqual([events[2], events[1]]);
});
