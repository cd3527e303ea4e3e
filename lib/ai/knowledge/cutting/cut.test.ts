import fc from "fast-check";
import { expect, it } from "vitest";
import { cutPassages, LONGEST_PARAGRAPH } from "./cut";

const cut = (...pages: string[]) =>
  cutPassages(
    pages.map((text) => ({ text, isScan: false })),
    pages.length > 1,
  );

it("ends a passage at a heading and with its page, and takes no comment in code for a heading", () => {
  const passages = cut(
    "Leave\n===\n## Rules\nOne.\n```\n# no\n```",
    "Two.\n## Empty\n# Pay\nThree.",
  );
  expect(passages.map(({ page, headings, text }) => [page, headings.join("/"), text])).toEqual([
    [1, "Leave/Rules", "One.\n```\n# no\n```"],
    [2, "Leave/Rules", "Two."],
    [2, "Leave/Empty", "Empty"],
    [2, "Pay", "Three."],
  ]);
});

it("gives each part of a table its header, also on the next page", () => {
  const rows = Array.from({ length: 300 }, (_, row) => `| City ${row} | ${row} EUR |`);
  const passages = cut(["| City | Rate |", ...rows].join("\n"), "| Oslo | 9 EUR |");
  expect(passages.length).toBeGreaterThan(3);
  for (const { text } of passages) expect(text).toMatch(/^\| City \| Rate \|\n/);
  expect(passages.flatMap(({ text }) => text.split("\n").slice(1))).toEqual([
    ...rows,
    "| Oslo | 9 EUR |",
  ]);
});

it.each([
  [["| Details | Values | |", "| City | Rate | Since |"]],
  [["| Rates |", "| Exported: | 2030-01-31 |", "| City | Rate | Since |"]],
  [["| | Rate | Since |"]],
  [["| City | Rate | |"]],
])("keeps the names of the columns in each part, under %j", (header) => {
  const rows = Array.from({ length: 100 }, (_, row) => `| City ${row} | ${row} | May |`);
  const last = cut([...header, ...rows].join("\n"))
    .at(-1)
    .text.split("\n");
  expect(last.slice(0, header.length)).toEqual(header);
  expect(last).not.toContain(rows[0]);
});

it("loses nothing of prose, and makes no passage too long", () => {
  const piece = fc.constantFrom("word ", "end. ", "\n", "\n\n", "字。", "😀", "x".repeat(900));
  const text = fc.array(fc.tuple(piece, fc.integer({ min: 1, max: 900 })), { maxLength: 6 });
  const property = fc.property(text, (runs) => {
    const whole = runs
      .map(([part, times]) => part.repeat(part.length > 9 ? times % 9 : times))
      .join("");
    const texts = cut(whole).map((passage) => passage.text);
    expect(texts.join("").replace(/\s/g, "")).toBe(whole.replace(/\s/g, ""));
    expect(texts.every((it) => it.length <= LONGEST_PARAGRAPH && it.isWellFormed())).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
