import fc from "fast-check";
import { expect, it } from "vitest";
import { exactNumber, parseExactly } from "./json-text";
import { validateInput } from "./workflow/validate-input";

const ID = "9007199254740993123";

it.each([
  ID,
  "-9007199254740993",
  "1234567890123456800",
  "1000000000000000000000",
  "12345678901234567.89",
  "1.000000000000000001",
  "1e999",
  "1e-999",
  `1${"0".repeat(100_000)}1`,
])("keeps the long number %#, digit for digit, as text", (written) => {
  expect(parseExactly(`{"n": [${written}], "t": "\\"${written}"}`)).toEqual({
    n: [written],
    t: `"${written}`,
  });
  expect(exactNumber(` ${written} `)).toBe(written);
});

it.each([
  "9007199254740991",
  "10000000000000000",
  "0.30000000000000004",
  "0.10000000000000001",
  "19.990000000000000000",
  "0.0000000000000000",
  "6.02e+023",
  "1.7976931348623157e308",
])("reads %s as a number", (written) => {
  expect(parseExactly(`[${written}]`)).toEqual([Number(written)]);
});

it.each([`{${ID}: 1}`, `[0${ID}]`, `[${ID}-1]`, `[${ID}`])("refuses %s", (text) => {
  expect(() => parseExactly(text)).toThrow(SyntaxError);
});

it("changes no whole number, and reads any other JSON as the language does", () => {
  const options = { seed: 5, numRuns: 300 };
  const whole = fc.property(fc.bigInt(-(10n ** 25n), 10n ** 25n), fc.string(), (number, text) => {
    const read = parseExactly(`[${JSON.stringify(text)}, ${number}]`);
    expect(read.map(String)).toEqual([text, String(number)]);
  });
  fc.assert(whole, options);
  const fraction = fc.double({ min: -9e15, max: 9e15, noNaN: true });
  const other = fc.property(fc.dictionary(fc.string(), fc.array(fraction)), (value) => {
    const json = JSON.stringify(value);
    expect(parseExactly(json)).toEqual(JSON.parse(json));
  });
  fc.assert(other, options);
});

it("lets a long number fill a numeric field, within that field's bounds", () => {
  const schema = {
    type: "object",
    properties: {
      "a/b": { type: "array", items: { anyOf: [{ type: "integer" }, { type: "null" }] } },
      small: { type: "number", maximum: 100 },
      text: { type: "string" },
    },
  };
  const value = { "a/b": [1, ID], text: ID };
  expect(validateInput(schema, value)).toEqual({ ok: true, value });
  const faults = (input) => validateInput(schema, input).problems.map(({ code }) => code);
  expect([ID, "12", "1e999"].map((small) => faults({ small }))).toEqual([
    ["maximum"],
    ["type"],
    ["type"],
  ]);
});

it.each(["{# : 1}", "[0#]", "[#.]", "[+#]", "[.#]", "[#, #,]", '["a" #]', "[#e]"])(
  "refuses %s with a long number for #, in the language's own words",
  (form) => {
    const json = form.replaceAll("#", "9007199254740993123");
    const faultOf = (parse) => {
      try {
        return parse(json);
      } catch (error) {
        return String(error);
      }
    };
    expect(faultOf(parseExactly)).toMatch(/^SyntaxError/);
    expect(faultOf(parseExactly)).toBe(faultOf(JSON.parse));
  },
);
