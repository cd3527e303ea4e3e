import fc from "fast-check";
import { expect, it } from "vitest";
import { readNumeric, showPlain } from "./readers";

it("reads back every number that it shows", () => {
  const numbers = fc.double({ noNaN: true, min: -1e15, max: 1e15 }).map((it) => it + 0);
  const property = fc.property(numbers, (value) => {
    expect(readNumeric(showPlain(value))).toEqual({ value });
  });
  fc.assert(property, { seed: 1 });
});

it.each(["", "-", "0x10", "1,5", "1e999", "12345678901234567890"])(
  "refuses %j as a number",
  (text) => {
    expect(readNumeric(text)).toHaveProperty("fault");
  },
);
