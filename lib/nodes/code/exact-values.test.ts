import fc from "fast-check";
import { expect, it } from "vitest";
import { runInSandbox } from "./sandbox";

const ID = "9007199254740993123";
const AT = "new Date(1798761600000)";

async function run(code, input = {}) {
  const globals = { input: JSON.stringify(input), previous: "null", nodes: "{}" };
  const host = { print: () => true, isTimeUp: () => false };
  const { json, error } = await runInSandbox({ code, owner: "a", globals, timeoutMs: 0 }, host);
  return error ?? JSON.parse(json);
}

it.each([
  `${AT}.toLocaleString("sv-SE", { timeZone: "Asia/Tokyo" })`,
  `${AT}.toLocaleDateString("de-DE", { timeZone: "America/Lima", weekday: "long" })`,
  `${AT}.toLocaleDateString("en-GB", { timeZone: "UTC", hour: "2-digit" })`,
  `${AT}.toLocaleTimeString("fr", { timeZone: "Asia/Kolkata", timeZoneName: "short" })`,
  `${AT}.toLocaleString("ja", { timeZone: "UTC", dateStyle: "full" })`,
  `new Date(NaN).toLocaleString("de")`,
  `Intl.DateTimeFormat("en", { timeZone: "Asia/Tokyo" }).formatToParts(${AT})`,
  `new Intl.DateTimeFormat("en", { timeZone: "UTC" }).formatRange(0, ${AT})`,
  `(1234.5).toLocaleString("de-DE", { style: "currency", currency: "EUR" })`,
  `[1e6, -0, NaN, ${ID}n, "${ID}"].map(new Intl.NumberFormat("en-IN").format)`,
  `[1234.5, null, ${ID}n].toLocaleString("de")`,
  `["z", "ä", "B", "a"].sort((a, b) => a.localeCompare(b, "sv"))`,
  `["a10", "a9"].sort(new Intl.Collator("en", { numeric: true }).compare)`,
  `"i".toLocaleUpperCase("tr")`,
  `new Intl.PluralRules("pl").select(5)`,
  `new Intl.ListFormat("de").format(["a", "b", "c"])`,
  `new Intl.RelativeTimeFormat("es", { numeric: "auto" }).format(-1, "day")`,
  `new Intl.DisplayNames("fr", { type: "region" }).of("DE")`,
  `[...new Intl.Segmenter("en").segment("e\\u0301👩‍👧")].map(({ segment }) => segment)`,
])("gives what Node gives for %s", async (expression) => {
  expect(await run(`return { value: ${expression} }`)).toEqual({ value: eval(expression) });
});

it("compares any two texts as Node does", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."aAbZ09 -_:@`{äßŁ\u0301"), maxLength: 4 });
  const pairs = fc.sample(fc.tuple(text, text), { seed: 5, numRuns: 1000 });
  const code = "return { order: input.pairs.map(([a, b]) => a.localeCompare(b)) }";
  const order = pairs.map(([left, right]) => left.localeCompare(right, "en-US"));
  expect(await run(code, { pairs })).toEqual({ order });
});

it("keeps every digit of a BigInt, and of a long number in JSON", async () => {
  const code = "return { read: JSON.parse(input.text), next: BigInt(input.id) + 1n, small: 2n }";
  expect(await run(code, { id: ID, text: `[${ID}, 1.5]` })).toEqual({
    read: [ID, 1.5],
    next: "9007199254740993124",
    small: 2,
  });
  const round = { nanoseconds: 1798761600123e6, large: 6.02e23 };
  expect(await run("return input", round)).toEqual(round);
});

it.each([
  [`return { id: Number("${ID}") }`, "may have lost digits"],
  ['return { at: new Date("soon") }', "an invalid date at at"],
  ['\nnew Date().toLocaleString("en", { timeZone: "Mars/Base" })', "line 2: RangeError"],
  ['new Intl.NumberFormat("en", { style: "currency" })', "TypeError"],
  ["for (let n = 0; ; n++) (1).toLocaleString('en', { n })", "different formats"],
  ["'a'.repeat(1e6).toLocaleUpperCase()", "at most 500000 characters"],
])("fails %j", async (code, words) => {
  expect((await run(code)).message).toContain(words);
});
