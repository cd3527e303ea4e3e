import fc from "fast-check";
import { expect, it } from "vitest";
import { parseExactly } from "@/lib/core/json-text";
import { readJsonReply } from "./read-json";

const SEEDED = { seed: 7, numRuns: 300 };
const tricky = fc.constantFrom("```", "</think>\n", "<think>", "}", '"', "\\", "[1]");
const objects = fc.dictionary(fc.string(), fc.oneof(fc.jsonValue({ maxDepth: 3 }), tricky));
const wrappings = [
  (json) => json,
  (json) => `<think>Perhaps {"a": or [1, "</think>${json}`,
  (json) => `Perhaps {"a": 1, "long draft": true}\n</think>\n\n${json}`,
  (json) => `\`\`\`json\n${json}\n\`\`\``,
  (json) =>
    `For {"type": "object", "required": []} it is:\n\`\`\`\n${json}\n\`\`\`\nAnything else?`,
  (json) => `Here's the "answer [1] to {your question :-[ as asked: ${json}. See [2, 3].`,
];

it("finds any object, however it is wrapped", () => {
  const property = fc.property(objects, fc.constantFrom(0, 2), (value, indent) => {
    const json = JSON.stringify(value, null, indent);
    for (const wrap of wrappings) {
      expect(readJsonReply(wrap(json))).toEqual({ value: parseExactly(json) });
    }
  });
  fc.assert(property, SEEDED);
});

it("never takes a piece of a cut object for the answer", () => {
  const property = fc.property(objects, fc.nat(), (value, place) => {
    const json = JSON.stringify({ first: {}, value });
    expect(readJsonReply(json.slice(0, place % json.length))).toHaveProperty("fault");
  });
  fc.assert(property, SEEDED);
});

it.each([
  ["  ", "empty"],
  ['<think>Still at it: {"a": 1}', "empty"],
  ["It is urgent.", "no JSON"],
  ['Sure: {"a": {"b": 1}, "c":', "before its end"],
  ['{a: {"b": 1}}', "not valid JSON"],
  ['{"a": 1,} and {}', "not valid JSON"],
])("says what is wrong with %j", (reply, said) => {
  expect(readJsonReply(reply)).toEqual({ fault: expect.stringContaining(said) });
});

it.each(["{", "[", '{"', "[1]", "{ ", "```", "{a"])("gets through a flood of %j", (piece) => {
  expect(readJsonReply(`${piece.repeat(200_000)}{"a": x}`)).toHaveProperty("fault");
});
