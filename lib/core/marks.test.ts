import { expect, it } from "vitest";
import { citedIn, withCheckedMarks, withoutOwnMarks } from "./marks";

it.each([
  ["Five days [1]. Ten [7].", "Five days [1]. Ten."],
  ["Both [1, 7, 2] and [1-3]", "Both [1][2] and [1][2]"],
  ["So [7][1], \\[2\\] and【1】", "So [1], [2] and[1]"],
  [
    "`list[7]`, [7](https://example.com), [2024] and a[0]",
    "`list[7]`, [7](https://example.com), [2024] and a[0]",
  ],
])("checks the marks of %s", (text, checked) => {
  expect(withCheckedMarks(text, new Set([1, 2]))).toBe(checked);
});

it("takes a passage for its own number, and not for those in its text", () => {
  const passage = { n: 4, document_id: "a", text: "As shown [9]." };
  expect(citedIn({ answer: "Yes [2].", passages: [passage] })).toEqual([2, 4]);
  expect(withoutOwnMarks(passage.text)).toBe("As shown (9).");
});
