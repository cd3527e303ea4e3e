import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fields } from "@/test/documents";
import { DEFAULT_LIMITS } from "../limits";
import { parseExpression, parseTemplate, ReferenceSyntaxError } from "./reference";
import { createScope } from "./scope";

function scopeOf(roots, schema = undefined, limits = DEFAULT_LIMITS) {
  return createScope({
    root: (name) => roots[name],
    schemaOf: (name) => (name === "input" ? schema : undefined),
    limits,
  });
}

describe("references", () => {
  const scope = scopeOf({
    input: { city: "Köln", "odd key": 1, nothing: null, trap: "{{ input.city }}" },
    "find-rate": { rate: 62, items: [{ id: "T-1" }], off: false },
  });

  it.each([
    ["{{ find-rate.rate }}", 62],
    ["{{find-rate.items}}", [{ id: "T-1" }]],
    ["{{ find-rate.items[0].id }}", "T-1"],
    ['{{ input["odd key"] }}', 1],
    ["{{ input['odd key'] }}", 1],
    ["{{ input.city }}: {{ find-rate.items }}", 'Köln: [{"id":"T-1"}]'],
    [" {{ find-rate.rate }}", " 62"],
    ['{{ input.no ?? input.nothing ?? "a }} b" }}', "a }} b"],
    ["{{ find-rate.off ?? true }}", false],
    ["{{ skipped.x ?? -1.5 }}", -1.5],
    ["{{ input.no ?? input.nothing }}", null],
    ["\\{{ input.city }}", "{{ input.city }}"],
    ["{{ input.trap }}!", "{{ input.city }}!"],
    ["", ""],
  ])("%s reads as %j", (template, expected) => {
    expect(scope.value(template)).toEqual(expected);
  });

  it("substitutes at any depth, and leaves keys and other values alone", () => {
    const template = { "{{ input.city }}": [{ a: "{{ input.city }}" }, 5, null] };
    expect(scope.value(template)).toEqual({ "{{ input.city }}": [{ a: "Köln" }, 5, null] });
  });

  it.each([
    ["find-rate.rat", "find-rate has: rate, items, off."],
    ["find-rate.items[3]", "find-rate.items is a list of 1."],
    ["input.constructor", "input has: city"],
    ["input.city.length", "input.city is a string."],
    ["skipped.x", 'The node "skipped" was skipped.'],
  ])("%s finds nothing, and is named in the error", (reference, why) => {
    expect(() => scope.value(`{{ ${reference} }}`)).toThrow(`${reference} finds nothing. ${why}`);
  });

  it("reads an optional Start field that was left out as null, and as nothing in text", () => {
    const optional = scopeOf(
      { input: {} },
      fields({ "note?": "string", "trip?": fields({ city: "string" }) }),
    );
    expect(
      optional.value(["{{ input.note }}", "[{{ input.note }}]", "{{ input.trip.city }}"]),
    ).toEqual([null, "[]", null]);
    expect(() => optional.value("{{ input.undeclared }}")).toThrow("finds nothing");
  });

  it("refuses a text that grows past the limit", () => {
    const small = scopeOf({ input: "x".repeat(60) }, undefined, {
      ...DEFAULT_LIMITS,
      payloadBytes: 100,
    });
    expect(() => small.text("{{ input }}{{ input }}")).toThrow("SWITCHBOARD_MAX_PAYLOAD_MB");
  });

  it.each(["{{", "{{ }}", "{{ a.b", "{{ a. }}", "{{ a[b] }}", "{{ a + 1 }}", '{{ a ?? "x }}'])(
    "%s cannot be read",
    (template) => expect(() => parseTemplate(template)).toThrow(ReferenceSyntaxError),
  );

  it("finds any value by the path that was written for it", () => {
    const keys = fc.array(
      fc.oneof(fc.string({ unit: "binary" }), fc.constant("__proto__"), fc.nat(3)),
      { maxLength: 5 },
    );
    const property = fc.property(keys, fc.jsonValue(), (path, value) => {
      const root = path.reduceRight(
        (inner, key) =>
          typeof key === "number"
            ? [...Array(key).fill(0), inner]
            : Object.fromEntries([[key, inner]]),
        value,
      );
      const written = `a-b${path.map((key) => `[${JSON.stringify(key)}]`).join("")}`;
      expect(parseExpression(written)).toMatchObject([{ root: "a-b", path }]);
      expect(scopeOf({ "a-b": root }).value(`{{ ${written} }}`)).toEqual(value);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("reads any text or says why not, and gives back escaped text unchanged", () => {
    const piece = fc.constantFrom(
      "{{",
      "}}",
      "\\",
      "a",
      ".",
      "[",
      "]",
      '"',
      "'",
      "??",
      " ",
      "0",
      "{",
    );
    const property = fc.property(fc.string({ unit: piece, maxLength: 14 }), (text) => {
      try {
        parseTemplate(text);
      } catch (error) {
        expect(error).toBeInstanceOf(ReferenceSyntaxError);
      }
      expect(scope.text(text.replaceAll("{{", "\\{{"))).toBe(text);
    });
    fc.assert(property, { seed: 2, numRuns: 2000 });
  });
});
