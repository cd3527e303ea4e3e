import { expect, test } from "vitest";
import { formatDuration, formatRelativeTime } from "./format-time";

test.each([
  [-5, "0 ms"],
  [999.6, "1.0 s"],
  [59_999, "59.9 s"],
  [61_000, "1 min 1 s"],
  [3_599_999, "59 min 59 s"],
  [90_000_000, "1 d 1 h"],
])("%d ms reads as %s", (milliseconds, text) => {
  expect(formatDuration(milliseconds)).toBe(text);
});

test.each([
  [-30_000, "just now"],
  [120_000, "2 min ago"],
  [90_000_000, "1 day ago"],
])("an age of %d ms reads as %s", (age, text) => {
  expect(formatRelativeTime(0, age)).toBe(text);
});
