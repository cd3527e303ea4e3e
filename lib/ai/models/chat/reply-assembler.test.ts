import fc from "fast-check";
import { expect, it } from "vitest";
import { chunk } from "@/test/model-server";
import { ReplyAssembler } from "./reply-assembler";

const RUNS = { seed: 7, numRuns: 500 };

function assemble(chunks) {
  let shown = "";
  const assembler = new ReplyAssembler((text) => (shown += text));
  for (const item of chunks) assembler.add(item);
  return { ...assembler.finish(), shown };
}

const cutUp = (text, size) => text.match(new RegExp(`[^]{1,${size}}`, "g")) ?? [];
const callsOf = (reply) => reply.calls.map((call) => [call.name, call.arguments]);

const dialects = fc.record({
  index: fc.constantFrom(
    (n) => n,
    (n) => n + 1,
    () => 0,
    () => undefined,
  ),
  id: fc.constantFrom(
    (n) => `id${n}`,
    () => "same",
    () => "",
    () => undefined,
  ),
  laterId: fc.constantFrom(
    (id) => id,
    () => "",
    () => undefined,
  ),
  laterName: fc.constantFrom(
    (name) => name,
    () => "",
    () => undefined,
  ),
  emptyOpening: fc.boolean(),
  lastTwice: fc.boolean(),
  size: fc.integer({ min: 1, max: 40 }),
});

const tricky = fc.string({ unit: fc.constantFrom("{", "}", '"', "\\", "a", "é", "😀") });

it("recovers the calls from any dialect of deltas", () => {
  const wanted = fc.array(fc.tuple(fc.constantFrom("one", "two"), tricky), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(wanted, dialects, (given, dialect) => {
    const calls = given.map(([name, text], n) => [name, JSON.stringify({ text, inner: { n } })]);
    const deltas = calls.flatMap(([name, text], n) => {
      const pieces = [...(dialect.emptyOpening ? [""] : []), ...cutUp(text, dialect.size)];
      return pieces.map((piece, later) => ({
        index: dialect.index(n),
        id: later ? dialect.laterId(dialect.id(n)) : dialect.id(n),
        function: { name: later ? dialect.laterName(name) : name, arguments: piece },
      }));
    });
    const chunks = deltas.map((delta, n) =>
      chunk({ tool_calls: [delta] }, n === deltas.length - 1 ? "stop" : null),
    );
    if (dialect.lastTwice) chunks.push(chunks.at(-1));
    expect(callsOf(assemble([{ choices: [] }, ...chunks]))).toEqual(calls);
  });
  fc.assert(property, RUNS);
});

it("keeps interleaved calls apart", () => {
  const delta = (index, name, text) =>
    chunk({ tool_calls: [{ index, function: { name, arguments: text } }] });
  const reply = assemble([
    delta(0, "a", '{"x":'),
    delta(1, "b", '{"y":'),
    delta(0, "", "1}"),
    delta(1, "", "2}"),
  ]);
  expect(callsOf(reply)).toEqual([
    ["a", '{"x":1}'],
    ["b", '{"y":2}'],
  ]);
});

it("drops a leading think block however the text is cut, and nothing else", () => {
  const text = fc.string({ unit: fc.constantFrom("<", "think", "/", " ", "\n", "a") });
  const property = fc.property(
    fc.option(text),
    text,
    fc.integer({ min: 1, max: 9 }),
    (thought, answer, size) => {
      const sent = thought === null ? answer : `\n<think>${thought}</think>${answer}`;
      const reply = assemble(cutUp(sent, size).map((content) => chunk({ content })));
      expect(reply.text).toBe(thought === null ? answer : answer.trimStart());
      expect(reply.shown).toBe(reply.text);
    },
  );
  fc.assert(property, RUNS);
});

it("takes any JSON in place of a field without throwing", () => {
  const junk = fc.jsonValue({ maxDepth: 2 });
  const call = fc.record({
    index: junk,
    id: junk,
    function: fc.oneof(junk, fc.record({ name: junk, arguments: junk })),
  });
  const delta = fc.record({
    content: junk,
    reasoning: junk,
    tool_calls: fc.oneof(junk, fc.array(call)),
  });
  const property = fc.property(fc.array(delta), (deltas) => {
    const reply = assemble(deltas.map((item) => chunk(item)));
    for (const text of [reply.text, ...callsOf(reply).flat()]) expect(typeof text).toBe("string");
  });
  fc.assert(property, { ...RUNS, numRuns: 100 });
});
