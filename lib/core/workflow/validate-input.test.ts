import { describe, expect, it, vi } from "vitest";
import { fields } from "@/test/documents";
import { validateInput } from "./validate-input";

describe("a run's input", () => {
  const schema = fields({
    query: "string",
    "note?": "string",
    "limit?": { type: "integer", minimum: 1, default: 10 },
    "kind?": { enum: ["a", "b"] },
    "day?": { type: "string", format: "date" },
    "stops?": {
      type: "array",
      items: fields({ city: "string", "nights?": { type: "number", default: 1 } }),
    },
    "scan?": "file",
  });

  it("takes left out and null as absent, and empty text as it is", () => {
    const absent = { ok: true, value: { query: "q", limit: 10 } };
    expect(validateInput(schema, { query: "q" })).toEqual(absent);
    expect(validateInput(schema, { query: "q", note: null, limit: null })).toEqual(absent);
    expect(validateInput(schema, { query: "q", note: "" }).value.note).toBe("");
  });

  it("fills defaults at any depth, also of a required field, without changing what it was given", () => {
    const given = { query: "q", stops: [{ city: "Oslo", nights: null }] };
    expect(validateInput(schema, given).value.stops).toEqual([{ city: "Oslo", nights: 1 }]);
    expect(given.stops[0].nights).toBeNull();
    expect(validateInput(fields({ n: { type: "number", default: 2 } }), {}).value).toEqual({
      n: 2,
    });
  });

  it("names every faulty field, and coerces nothing", () => {
    const { problems } = validateInput(schema, {
      limit: "5",
      kind: "c",
      day: "3/4/2026",
      stops: [{}],
      scan: 1,
    });
    expect(problems.map(({ message }) => message)).toEqual([
      "query is required.",
      "limit must be a whole number.",
      'kind must be one of: "a", "b".',
      "day must be a date, such as 2026-03-31.",
      "stops.0.city is required.",
      "scan must be text.",
    ]);
  });

  it.each([
    [{ type: "number" }, "12 EUR", "must be a number"],
    [{ type: ["boolean", "array"] }, 1, "must be true or false or a list"],
    [{ type: "number", exclusiveMinimum: 0 }, 0, "must be more than 0"],
    [{ type: "string", minLength: 1 }, "", "must not be empty"],
    [{ type: "string", minLength: 3 }, "a", "must have at least 3 characters"],
    [{ type: "array", maxItems: 1 }, [1, 2], "must have at most 1 item"],
    [{ type: "string", format: "email" }, "a", "must be an email address"],
    [{ type: "string", pattern: "^<a>$" }, "a", "must match the pattern ^<a>$"],
    [{ const: "yes" }, "no", 'must be "yes"'],
  ])("says in plain words what %j asks for", (cost, value, fault) => {
    expect(validateInput(fields({ cost }), { cost: value }).problems).toMatchObject([
      { message: `cost ${fault}.` },
    ]);
  });

  it("looks through $ref and a choice with null, as generated schemas have them", () => {
    const stop = fields({
      nights: { type: "integer", default: 1 },
      "note?": "string",
      "next?": { $ref: "#/$defs/stop" },
    });
    const generated = {
      ...fields({ first: { anyOf: [{ $ref: "#/$defs/stop" }, { type: "null" }] } }),
      $defs: { stop },
    };
    expect(validateInput(generated, { first: { note: null, next: {} } }).value).toEqual({
      first: { nights: 1, next: { nights: 1 } },
    });
  });

  it("never fills in a default of the wrong type", () => {
    const loose = fields({
      "a?": { type: "integer", default: "5" },
      "b?": { type: "boolean", default: "False" },
      "c?": { type: "number", default: "none" },
    });
    expect(validateInput(loose, {}).value).toEqual({ a: 5, b: false });
  });

  it("finds an item that a list holds twice, whatever the order of its keys", () => {
    const unique = fields({ list: { type: "array", uniqueItems: true } });
    expect(validateInput(unique, { list: [1, "1", { a: 1 }] }).ok).toBe(true);
    expect(
      validateInput(unique, {
        list: [
          { a: 1, b: 2 },
          { b: 2, a: 1 },
        ],
      }).problems,
    ).toMatchObject([{ message: "list must not hold an item twice." }]);
  });

  it("is refused, and does not overflow the stack, when its schema never ends", () => {
    expect(validateInput({ allOf: [{ $ref: "#" }] }, {}).problems).toMatchObject([
      { code: "invalid_schema" },
    ]);
  });

  it("does not take what every object inherits for a field", () => {
    expect(validateInput(fields({ constructor: {} }), {}).problems).toMatchObject([
      { path: "constructor" },
    ]);
  });

  it("checks 150,000 rows without copying the errors for each, and names the first faults", () => {
    const row = fields({ sku: { type: "string", pattern: "^A\\d+$" } });
    const list = { type: "array", items: { $ref: "#/definitions/row" } };
    const listed = { ...fields({ rows: list }), definitions: { row } };
    const rowsOf = (letter) => Array.from({ length: 150_000 }, (_, n) => ({ sku: letter + n }));
    expect(validateInput(listed, { rows: rowsOf("A") }).value.rows).toHaveLength(150_000);

    const concat = vi.spyOn(Array.prototype, "concat");
    const few = validateInput(listed, { rows: rowsOf("B").slice(0, 500) });
    const copies = concat.mock.calls.length;
    concat.mockRestore();
    expect(copies).toBeLessThan(250);
    expect(few.problems[49].message).toBe("rows.49.sku must match the pattern ^A\\d+$.");
    expect(validateInput(listed, { rows: rowsOf("B") })).toEqual(few);
  });

  it("checks a pattern that would never finish on a backtracking engine", () => {
    const risky = fields({
      a: { type: "string", pattern: "^(a+)+$" },
      b: { type: "string", pattern: "^\\u0062$" },
    });
    expect(validateInput(risky, { a: `${"a".repeat(200)}!`, b: "b" }).problems).toMatchObject([
      { path: "a" },
    ]);
  });

  it("keeps apart two schemas with the same $id, and is not switched off by $async", () => {
    const named = (type) => ({
      ...fields({ a: type }),
      $id: "https://example.test/in",
      $async: true,
    });
    expect(validateInput(named("string"), { a: 1 }).ok).toBe(false);
    expect(validateInput(named("number"), { a: 1 }).ok).toBe(true);
  });
});
