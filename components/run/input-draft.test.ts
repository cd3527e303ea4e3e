import fc from "fast-check";
import { expect, test } from "vitest";
import {
  fieldPaths,
  initialDraft,
  labelOf,
  readNumber,
  readTyped,
  textOf,
  toInput,
} from "./input-draft";

const TRIP = {
  type: "object",
  required: ["city", "abroad", "stops"],
  properties: {
    city: { type: "string" },
    days: { type: "integer", default: 3 },
    abroad: { type: "boolean" },
    urgent: { type: "boolean" },
    stops: { type: "array", items: { type: "object", properties: { name: { type: "string" } } } },
    hotel: {
      type: "object",
      required: ["breakfast"],
      properties: { name: { type: "string" }, breakfast: { type: "boolean" } },
    },
  },
};

test("an untouched form sends its defaults, and leaves out what is optional", () => {
  expect(toInput(TRIP, initialDraft(TRIP))).toEqual({ days: 3, abroad: false, stops: [] });
});

test("an optional group is sent whole once it is begun, and not at all once emptied", () => {
  expect(toInput(TRIP, { hotel: { name: "Adler" } }).hotel).toEqual({
    name: "Adler",
    breakfast: false,
  });
  expect(toInput(TRIP, { hotel: { name: undefined } })).not.toHaveProperty("hotel");
});

test("what was written as JSON survives the form, even where the form cannot show it", () => {
  const input = { city: 7, abroad: true, stops: "none", extra: { a: [null] } };
  expect(toInput(TRIP, input)).toEqual(input);
});

test("a field named like a property of every object starts empty", () => {
  const schema = { properties: { constructor: { type: "string" } } };
  expect(Object.keys(toInput(schema, {}))).toEqual([]);
});

test("each row of a list has a path, as the server's problems do", () => {
  expect(fieldPaths(TRIP, { stops: [{}, {}] })).toEqual(
    expect.arrayContaining(["stops.1", "stops.1.name", "hotel.name"]),
  );
});

test.each(["1,5", "0x10", "12 days", " ", "1e999"])("%j is not guessed to be a number", (text) => {
  expect(readNumber(text).value).toBe(text);
});

test("every number reads back as itself", () => {
  const numbers = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(numbers, (number) => readNumber(String(number)).value === number),
    { seed: 1 },
  );
});

test("typed text is shown as it was typed", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), (text) => {
      expect([textOf(readNumber(text)), textOf(readTyped(text))]).toEqual([text, text]);
    }),
    { seed: 1 },
  );
});

test.each([
  ["employee_id", {}, "Employee id"],
  ["startDate", {}, "Start date"],
  ["x", { title: "Amount" }, "Amount"],
])("%s gets a readable label", (name, schema, label) => {
  expect(labelOf({ name, schema, required: false })).toBe(label);
});
