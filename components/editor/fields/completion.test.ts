import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { catalogOf, complete, suggest, typingAt, valueAt } from "./completion";
import { locateProblems, readSource, writeSource } from "./draft-source";
import { previewOf } from "./preview";
import { glimpse } from "./run-values";

const roots = {
  input: { city: "Berlin" },
  find: { body: { "first name": "Ada", rows: [{ id: 7, city: "Oslo" }] } },
};
const values = (root) => roots[root];
const references = ["input.city", "find.status", "find.body", "find"].map((text) => ({ text }));
const catalog = catalogOf([{ label: "All", references }], values);
const offered = (typed) => suggest(catalog, values, typed).map(({ text }) => text);

describe("completion", () => {
  it.each([
    ["Hi {{", false, ""],
    ["{{ a }} and {{ find.body.ro", false, "find.body.ro"],
    ['{{ a ?? find["first n', false, 'find["first n'],
    ["find.rows[0].", true, "find.rows[0]."],
    ["{{ a }} find", false, undefined],
    ["\\{{ a", false, undefined],
    ['{{ a ?? "text', false, undefined],
  ])("finds what is being typed at the end of %s", (text, bare, typed) => {
    expect(typingAt(text, text.length, bare)?.typed).toBe(typed);
  });

  it("offers what is declared and what the last run held, at any depth", () => {
    expect(offered("city")).toEqual(["input.city", "find.body.rows[0].city"]);
    expect(offered("find.st")).toEqual(["find.status", 'find.body["first name"]']);
    expect(offered("find.body.rows[0].")).toEqual([
      "find.body.rows[0].id",
      "find.body.rows[0].city",
    ]);
    expect(offered("downstream.")).toEqual([]);
  });

  it.each([
    ["Hi {{ci|!", "Hi {{ input.city }}|!"],
    ["{{ in|put.old }}!", "{{ input.city }}|!"],
    ["{{ in| ?? 1 }}", "{{ input.city| ?? 1 }}"],
  ])("completes %s", (before, after) => {
    const text = before.replace("|", "");
    const typing = typingAt(text, before.indexOf("|"), false)!;
    expect(complete(text, typing, "input.city", { bare: false, more: false })).toEqual({
      text: after.replace("|", ""),
      caret: after.indexOf("|"),
    });
  });

  it("offers only paths that lead to a value, whatever its keys", () => {
    const property = fc.property(fc.jsonValue(), (value: never) => {
      const of = () => value;
      const found = suggest(catalogOf([{ label: "", references: [{ text: "a" }] }], of), of, "");
      return found.every(({ text }) => valueAt(of, text) !== undefined);
    });
    fc.assert(property, { seed: 1 });
  });
});

it("previews what a text comes to, and names what finds nothing", () => {
  const shown = (text, bare = false) =>
    previewOf(text, bare, values)
      ?.pieces.map((piece) => piece.text)
      .join("");
  expect(shown("In {{ input.city }}, {{ find.no ?? 3 }}")).toBe("In Berlin, 3");
  expect(shown("find.body.rows", true)).toBe('[{ id: 7, city: "Oslo" }]');
  expect(shown("{{ find.no }}")).toBe("nothing at find.no");
  expect([shown("plain"), shown("{{ unrun.x }}"), shown("{{ input.")]).toEqual(
    Array(3).fill(undefined),
  );
  expect(glimpse(Array(100_000).fill(roots)).length).toBeLessThan(150);
});

describe("the draft as text", () => {
  it("reads back what it wrote, in both formats", () => {
    const property = fc.property(
      fc.string(),
      fc.constantFrom("{{ a }}", "007", "no", "a\n// b\n"),
      (key, text) => {
        const draft = { name: text, nodes: [{ config: { [`k${key}`]: [key, text, 1.5, null] } }] };
        for (const format of ["json", "yaml"] as const)
          expect(readSource(writeSource(draft, format), format)).toEqual({ value: draft });
      },
    );
    fc.assert(property, { seed: 1 });
  });

  it.each([
    ["json", '{\n"a": 1,\n"b": oops\n}', 3],
    ["json", '{\n"a": 012345678901234567890}', 2],
    ["yaml", "a: 1\nb: 2\na: 3", 3],
  ] as const)("puts an error in %s at its line", (format, text, line) => {
    expect(readSource(text, format)).toMatchObject({ fault: { line } });
  });

  it("puts a problem at its key, or at the nearest one around it", () => {
    const text = writeSource({ nodes: [{ id: "a" }, { id: "b", config: { url: 1 } }] }, "yaml");
    const problem = (path) => ({ code: "", message: "", node_id: "b", path });
    const located = locateProblems(text, [problem("config.url"), problem("config.absent")]);
    expect(located.map(({ line }) => line)).toEqual([5, 4]);
  });
});
