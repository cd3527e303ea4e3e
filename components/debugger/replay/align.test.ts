import { describe, expect, it } from "vitest";
import { align, type Side } from "./align";
import { differences, excerpts } from "./differences";
import { pairUp } from "./pair-up";

const TIMES = { started_at: "2026-01-01T00:00:00Z", finished_at: "2026-01-01T00:00:01Z" };
let made = 0;

function record(more: object) {
  return { id: `id-${++made}`, status: "succeeded", input: "in", output: "out", ...TIMES, ...more };
}
const step = (node_id: string, more = {}) =>
  record({ node_id, type: "set", spans: [], parent_step_id: null, ...more });
const call = (name: string, more = {}) => record({ kind: "call", name, ...more });

/** Each record is its own digest. */
function side(steps, status = "succeeded"): Side {
  const all = steps.flatMap((it) => [it, ...it.spans]);
  return {
    run: { ...record({ status }), steps, children: [], isPartial: false },
    outline: { names: {}, declared: {}, code: {}, budget: {} },
    digests: new Map(all.map((it) => [it.id, it])),
  };
}

const rowsOf = (left: Side, right: Side) =>
  align(left, right).map((row) => `${" ".repeat(row.depth)}${row.node.label} ${row.verdict}`);

describe("aligning two runs", () => {
  it("pairs steps by node, and keeps a removed one in its place", () => {
    const left = side([step("a"), step("gone"), step("b"), step("c"), step("d")]);
    const right = side([
      step("a"),
      step("b", { output: "other" }),
      step("new"),
      step("c", { input: "other" }),
      step("d", { branch: "else" }),
    ]);
    expect(rowsOf(left, right)).toEqual([
      "a same",
      "gone only_left",
      "b changed",
      "new only_right",
      "c changed",
      "d changed",
    ]);
  });

  it("pairs calls by their arguments before their order", () => {
    const [rome, oslo] = [
      { input: "Rome", output: "1" },
      { input: "Oslo", output: "2" },
    ];
    const agent = (...spans) => side([step("agent", { spans })]);
    const left = agent(call("rates", rome), call("rates", oslo), call("leave"));
    const right = agent(call("rates", oslo), call("rates", { input: "Bern" }));
    expect(rowsOf(left, right)).toEqual([
      "agent same",
      " rates same",
      " leave only_left",
      " rates changed",
    ]);
  });

  it("judges a step that was given its output by that alone", () => {
    const given = step("a", { stubbed: true, input: "none" });
    expect(rowsOf(side([step("a")]), side([given]))).toEqual(["a same"]);
  });

  it("does not miss the calls of a reused step", () => {
    const left = side([step("agent", { spans: [call("rates")] })]);
    expect(rowsOf(left, side([step("agent", { source: "reused" })]))).toEqual(["agent same"]);
  });

  it("does not call two results equal that were not kept", () => {
    const run = () => side([step("agent", { spans: [call("big", { output: null })] })]);
    expect(rowsOf(run(), run())).toContain(" big unknown");
  });

  it("passes no verdict on what a running replay has not finished", () => {
    const right = side([step("a", { status: "running" })], "running");
    expect(rowsOf(side([step("a"), step("b")]), right)).toEqual(["a pending", "b pending"]);
  });

  it("asks for each item's key at most once a pass, and loses none", () => {
    const items = (from: number) => Array.from({ length: 20_000 }, (_, n) => ({ n: from + n }));
    let asked = 0;
    const counted = (key) => (item) => (asked++, key(item));
    const keys = [counted(({ n }) => String(n)), counted(() => "any")];
    const pairs = pairUp(items(0), items(10_000), keys);
    expect(pairs.filter(({ left, right }) => left.n === right.n)).toHaveLength(10_000);
    expect(new Set(pairs.map(({ left }) => left)).size).toBe(20_000);
    expect(asked).toBeLessThanOrEqual(80_000);
  });
});

describe("the difference of two values", () => {
  it("names each place in order, whatever the order of keys", () => {
    const left = { same: { a: 1, b: 2 }, list: [1, 2], kind: [], constructor: null };
    const right = { list: [1, "2", 3], same: { b: 2, a: 1 }, kind: {} };
    expect(differences(left, right, 9)).toEqual([
      { path: "list[1]", left: 2, right: "2" },
      { path: "list[2]", left: undefined, right: 3 },
      { path: "kind", left: [], right: {} },
      { path: "constructor", left: null, right: undefined },
    ]);
    expect(differences(left, right, 2)).toHaveLength(2);
  });

  it("shows where long texts part, not their equal starts", () => {
    const start = "x".repeat(1_000_000);
    const [left, right] = excerpts(`${start} yes`, `${start} no`);
    expect([left, right]).toEqual([`…${"x".repeat(119)} yes`, `…${"x".repeat(119)} no`]);
  });
});
