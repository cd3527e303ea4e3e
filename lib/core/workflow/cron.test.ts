import { describe, expect, it } from "vitest";
import { cronFault, firingsAfter } from "./cron";

/** As the sweep asks: each firing from a moment just after the one before. */
function firings(cron: string, timezone: string, from: string, count: number): string[] {
  const times: string[] = [];
  for (let after = new Date(from); times.length < count;) {
    const [next] = firingsAfter({ cron, timezone }, after, 1);
    times.push(next!.toISOString().slice(5, 16));
    after = new Date(next!.getTime() + 700);
  }
  return times;
}

// In 2027, Berlin skips 02:00 to 03:00 on 28 March at 01:00 UTC, and repeats it on 31 October.
describe("on the days when clocks change", () => {
  it.each([
    ["a skipped time fires once", "30 2 * * *", "03-27T12:00", ["03-28T01:00", "03-29T00:30"]],
    [
      "skipped times fire once together",
      "0,30 2,3 * * *",
      "03-27T12:00",
      ["03-28T01:00", "03-28T01:30", "03-29T00:00"],
    ],
    ["a repeated time fires once", "30 2 * * *", "10-30T12:00", ["10-31T00:30", "11-01T01:30"]],
    [
      "repeated times fire once each",
      "0,30 2 * * *",
      "10-30T12:00",
      ["10-31T00:00", "10-31T00:30", "11-01T01:00"],
    ],
    ["a repeated time is over in the second hour", "30 2 * * *", "10-31T01:10", ["11-01T01:30"]],
    [
      "an hourly one keeps its rhythm",
      "30 * * * *",
      "10-31T00:00",
      ["10-31T00:30", "10-31T01:30", "10-31T02:30"],
    ],
  ])("%s", (_, cron, from, expected) => {
    expect(firings(cron, "Europe/Berlin", `2027-${from}Z`, expected.length)).toEqual(expected);
  });

  it.each([
    ["Europe/Berlin", "2027-03-27T23:00Z"],
    ["Europe/Berlin", "2027-10-30T23:00Z"],
    ["America/New_York", "2027-03-14T05:00Z"],
    ["America/New_York", "2027-11-07T04:00Z"],
    ["Australia/Lord_Howe", "2027-04-03T13:00Z"],
    ["America/Santiago", "2027-04-04T01:00Z"],
  ])("every 15 minutes keeps its rhythm in %s from %s", (timezone, from) => {
    const expected = Array.from({ length: 16 }, (_, index) =>
      new Date(Date.parse(from) + (index + 1) * 900_000).toISOString().slice(5, 16),
    );
    expect(firings("*/15 * * * *", timezone, from, 16)).toEqual(expected);
  });
});

it("gives any text a fault or firings that move forward", () => {
  const words = [
    "*",
    "*",
    "*",
    "*",
    "*/7",
    "5/10",
    "1-5",
    "0",
    "2",
    "31",
    "L",
    "MON#2",
    "?",
    "x",
    "*/0",
    "9-1",
  ];
  const after = new Date("2027-10-31T00:10Z");
  let seed = 7;
  const word = () => words[(seed = (seed * 48271) % 2147483647) % words.length];
  const crons = Array.from({ length: 200 }, () => Array.from({ length: 5 }, word).join(" "));
  const readable = crons.filter((cron) => cronFault(cron) === null);
  expect(readable.length).toBeGreaterThan(5);
  for (const cron of readable) {
    const [first, second] = firingsAfter({ cron, timezone: "Europe/Berlin" }, after, 2);
    expect(after < first! && first! < second!, cron).toBe(true);
  }
});
