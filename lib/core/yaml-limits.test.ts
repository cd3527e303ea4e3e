import fc from "fast-check";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { DEFAULT_LIMITS } from "./limits";
import { exceededYamlLimit } from "./yaml-limits";

const LONG_COMMENT = `#${"[".repeat(70_000)}\n`;
const judge = (text, limits = {}) =>
  exceededYamlLimit(LONG_COMMENT + text, { ...DEFAULT_LIMITS, ...limits });

it("counts the nodes and nothing else, whatever they hold and however they are indented", () => {
  const texts = fc.string({ unit: fc.constantFrom("- ", "[", "\n", "nodes:", "'", "a") });
  const nodes = fc.array(fc.record({ text: texts, config: fc.jsonValue({ maxDepth: 3 }) }), {
    minLength: 1,
  });
  const property = fc.property(nodes, fc.boolean(), (list, indentSeq) => {
    const document = { before: [1, 2], nodes: list, edges: [1, 2, 3] };
    const text = stringify(document, { indentSeq });
    expect(judge(text, { documentNodes: list.length, jsonDepth: 10 })).toBeNull();
    expect(judge(text, { documentNodes: list.length - 1 })).toBe("documentNodes");
  });
  fc.assert(property, { seed: 7 });
});

it.each(["[", "{a: ", "- ", "? "])("finds nesting by %j", (opening) => {
  expect(judge(opening.repeat(64))).toBeNull();
  expect(judge(opening.repeat(65))).toBe("jsonDepth");
});

it("measures what aliases would be written out to", () => {
  const copies = (count) => `a: &a ${"x".repeat(100_000)}\nb: [${Array(count).fill("*a")}]`;
  expect(judge(copies(40))).toBeNull();
  expect(judge(copies(60))).toBe("documentBytes");
});
