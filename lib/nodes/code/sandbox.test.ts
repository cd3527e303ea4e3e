import { describe, expect, it } from "vitest";
import { CodePool } from "./code-pool";

const pool = new CodePool({ lanes: 1, threads: 3, threadsAnOwner: 2 });
const globals = { input: '{"city":"Zürich\\u0000"}', previous: "null", nodes: "{}" };

async function run(code, { timeoutMs = 40_000, owner = "a", stop = new AbortController() } = {}) {
  const { outcome, lines } = await pool.run({ code, owner, globals, timeoutMs }, stop.signal);
  return { ...outcome, output: outcome.json && JSON.parse(outcome.json), lines };
}

describe("the sandbox", () => {
  it("awaits, reads its input and reaches nothing of the host", async () => {
    const { output } = await run(`
      const outside = Function("return [typeof process, typeof fetch, typeof require]")();
      return { city: await input.city, outside, at: new Date(0), gone: undefined } // end`);
    const outside = ["undefined", "undefined", "undefined"];
    expect(output).toEqual({ city: "Zürich\0", outside, at: "1970-01-01T00:00:00.000Z" });
  });

  it("shows a job nothing of the one before", async () => {
    const first = await run("left = Object.prototype.more = 1; return { n: Math.random() }");
    const { output } = await run("return { n: Math.random(), seen: [typeof left, {}.more] }");
    expect(output.seen).toEqual(["undefined", null]);
    expect(output.n).not.toBe(first.output.n);
  });

  it.each([
    ["await 1;\n\nprevious.x", "code_error", "on line 3: TypeError"],
    ["throw { why: 1 }", "code_error", '{"why":1}'],
    ["fetch('/')", "code_error", "no network"],
    ["await new Promise(() => {})", "code_error", "nothing will ever settle"],
    ["1", "code_invalid_output", "returned nothing"],
    ["return [1]", "code_invalid_output", "returned a list"],
    ["return { toJSON() {} }", "code_invalid_output", "not an object"],
    ["return { a: [{ b: 0 / 0 }] }", "code_invalid_output", "NaN at a.0.b"],
    ["return { a: {}, b: new Map() }", "code_invalid_output", "a Map at b"],
    ["const a = {}; a.b = { a }; return a", "code_invalid_output", "circular reference at b.a"],
    ["const f = () => f() + 1; f()", "code_stack_overflow", "recursion"],
    ["JSON.parse('['.repeat(1e6))", "code_stack_overflow", "recursion"],
    ["const a = []; for (;;) a.push(new ArrayBuffer(1e6))", "code_memory", "64 MB"],
  ])("fails %j", async (code, name, words) => {
    const { error } = await run(code);
    expect(error).toMatchObject({ code: name, message: expect.stringContaining(words) });
  });

  it("has nearly all of its 64 MB", async () => {
    expect((await run("return { n: new Uint8Array(60e6).length }")).output).toEqual({ n: 60e6 });
  });

  it.each([
    "for (;;) try { for (;;); } catch {}",
    "/(a+)+$/.test('a'.repeat(60) + '!')",
    "const next = () => Promise.resolve().then(next, next); await next()",
  ])("stops %j", async (code) => {
    expect((await run(code, { timeoutMs: 100 })).error.code).toBe("code_timeout");
  });

  it("bounds the console, and keeps it on failure", async () => {
    const { lines } = await run("for (let n = 0; n < 600; n++) console.log('n', { n }); throw 1");
    expect(lines).toHaveLength(501);
    expect(lines[1]).toEqual({ level: "log", text: 'n {"n":1}' });
    expect(lines[500].text).toContain("left out");
  });

  it("runs another owner's job while one owner loops on all that it may have", async () => {
    const stop = new AbortController();
    let ended = 0;
    const loops = [1, 2, 3, 4].map(() => run("for (;;);", { stop }).finally(() => ended++));
    expect((await run("return { ok: 1 }", { owner: "b" })).output).toEqual({ ok: 1 });
    expect((await run("return { ok: 2 }", { owner: "b" })).output).toEqual({ ok: 2 });
    expect(ended).toBe(0);
    stop.abort(new Error("Cancelled"));
    await Promise.all(loops.map((loop) => expect(loop).rejects.toThrow("Cancelled")));
  });
});
