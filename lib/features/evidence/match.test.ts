import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { labelFor } from "@/lib/ai/planner/label";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { setSettings } from "@/lib/platform/settings/settings";
import { findEvidence, LIMITS } from "./match";
import { passagesOf } from "./passages";
import { scan } from "./scan";

const SEEDED = { seed: 7, numRuns: 200 };

const source = (content, name = "Source") => ({
  view: { name },
  passages: [...passagesOf(content)],
});
const check = (answer, ...contents) =>
  findEvidence(
    { response: answer },
    contents.map((it) => source(it)),
  );
const marked = (text) => [...scan(text)].map(({ start, end }) => text.slice(start, end));
const verdict = async (value, content) => {
  const { total, unsupported } = await check(`It is ${value}.`, content);
  expect(total).toBe(1);
  return unsupported === 0;
};

it("marks nothing in the offline planner's label, and all around it", async () => {
  setSettings({ ...readSettings({}), secret: "" });
  const label = labelFor("9ff2648e-6ec8-4155-a9e8-b72e3c836811");
  const { answer, unsupported } = await check(`It is 62.\n\n${label}\n\nOr 63.`, 62);
  expect(answer[0]?.values.map(({ text }) => text)).toEqual(["62", "63"]);
  expect(unsupported).toBe(1);
});

describe("a value", () => {
  it.each([
    ["1,234.50", 1234.5],
    ["$1,234.50", "1234.5"],
    ["1.234,50", 1234.5],
    ["1 234,50", "USD1,234.50"],
    ["1,23,456", 123456],
    ["1234", "1.234 Stück zu 2,50"],
    ["12.5%", 0.125],
    ["12.5 %", 12.5],
    ["0.125", "12.5 percent"],
    ["−$40", -40],
    ["$-40", "-40.00"],
    [".5", 0.5],
    ["1.2 million", 1_200_000],
    ["5k", 5000],
    ["0.0000001", 1e-7],
    ["30", "a 30-day term"],
    ["12", "共有12天"],
    ["20", "10-20kg"],
    ["3", "1,2,3"],
    ["4 March 2026", "2026-03-04"],
    ["March 4, 2026", "2026-03-04T09:30:00.000Z"],
    ["2026-03-04", "the 4th of March, 2026"],
    ["Mar. 4", "4.3.2026"],
    ["03/04/2026", "04-Mar-2026"],
    ["March 2026", { "2026-03-04": true }],
    ["2026", "2026-03-04"],
    ["2:30 pm", "2026-03-04 14:30:59"],
    ["2026-03-04T10:30+01:00", "2026-03-04T09:30:00Z"],
    ["ORD\u20111042", "/orders/ord-1042?full"],
    ["3F2504E0-4F89-11D3-9A0C-0305E82C3301", "3f2504e0-4f89-11d3-9a0c-0305e82c3301"],
    ["12345678-1234-1234-1234-123456789012", ["12345678-1234-1234-1234-123456789012"]],
    ["v1.2.3", "at v1.2.3."],
  ])("%s is found in %j", async (value, content) =>
    expect(await verdict(value, content)).toBe(true),
  );

  it.each([
    ["42", 1042],
    ["42", 42.5],
    ["42", "ORD-42"],
    ["234", "1,234"],
    ["1,234", 1.234],
    ["40", -40],
    ["-20", "10-20"],
    ["50%", "0.5%"],
    ["5 million", 5],
    ["4", "2026-03-04"],
    ["7", "007"],
    ["2", "1. Wash\n2. Dry"],
    ["ORD-104", "ORD-1042"],
    ["2026-03-04", "March 2026"],
    ["4 March 2025", "2026-03-04"],
    ["2026-02-30", "2026-03-02"],
    ["2026-03-04T09:30+01:00", "2026-03-04T09:30:00Z"],
    ["9007199254740993", "9007199254740992"],
  ])("%s is not found in %j", async (value, content) =>
    expect(await verdict(value, content)).toBe(false),
  );

  it("is found however its amount is written, and not in the next amount", async () => {
    const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN");
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: -1e12, max: 1e12 }), locales, async (cents, locale) => {
        const written = (cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
        expect(await verdict(written, cents / 100)).toBe(true);
        expect(await verdict(written, (cents + 1) / 100)).toBe(false);
      }),
      SEEDED,
    );
  });

  it("is found however its day is written, and not in the next day", async () => {
    const styles = fc.constantFrom("long", "medium");
    const locales = fc.constantFrom("en-US", "en-GB");
    await fc.assert(
      fc.asyncProperty(fc.nat(40_000), styles, locales, async (days, dateStyle, locale) => {
        const day = (later) => new Date((days + later) * 86_400_000);
        const written = day(0).toLocaleDateString(locale, { dateStyle, timeZone: "UTC" });
        expect(await verdict(written, day(0).toISOString())).toBe(true);
        expect(await verdict(written, day(1).toISOString())).toBe(false);
      }),
      SEEDED,
    );
  });
});

describe("an answer", () => {
  it("claims nothing by numbering a list", () => {
    const text = "1. Pay **$5**\n  2) Wait 3-4 days\n### 3. _7_ may do\n- 8\n42.";
    expect(marked(text)).toEqual(["$5", "3", "4", "7", "8", "42"]);
  });

  it("has values that never overlap, and supports itself", async () => {
    const pieces = [..."0129-.,:/ %$\nTZk_é😀", "2026", "03", "March", "000", "pm", "+01"];
    await fc.assert(
      fc.asyncProperty(
        fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40, size: "max" }),
        async (text) => {
          const { answer, unsupported } = await check(text, text);
          const bounds = answer[0].values.flatMap(({ start, end }) => [start, end]);
          expect(bounds).toEqual(bounds.toSorted((one, other) => one - other));
          expect(unsupported).toBe(0);
        },
      ),
      { ...SEEDED, numRuns: 500 },
    );
  });

  it("is checked field by field when it is structured, but not its keys", async () => {
    const output = { line1: { total: 12.5, ids: ["A-1"] } };
    const { answer } = await findEvidence(output, [
      source({ rows: [{ note: "Paid 12.50 today" }] }),
    ]);
    const match = { location: "rows[0].note", before: "Paid ", text: "12.50", after: " today" };
    expect(answer).toMatchObject([
      { path: "line1.total", values: [{ kind: "number", found_in: 1, matches: [match] }] },
      { path: "line1.ids[0]", values: [{ kind: "id", found_in: 0, matches: [] }] },
    ]);
  });
});

describe("a limit", () => {
  it("on the matches shown leaves the count whole", async () => {
    const [value] = (await check("5", ...Array(8).fill("5 and 5"))).answer[0].values;
    expect([value.found_in, value.matches.length]).toEqual([8, LIMITS.matchesShown]);
  });

  it.each([
    ["values", "7 ".repeat(LIMITS.values + 1), LIMITS.values],
    ["characters", `7${" ".repeat(LIMITS.answerCharacters - 3)}1042`, 1],
    ["fields", Array(LIMITS.answerParts + 1).fill("a"), 0],
  ])("on the answer's %s is reported", async (what, answer, total) => {
    const gaps = [{ code: "answer_cut", message: expect.stringContaining(what) }];
    expect(await check(answer)).toMatchObject({ total, gaps });
  });

  it("on the sources cuts the longest, and names it", async () => {
    const long = source(`5${" ".repeat(LIMITS.sourceCharacters)}6`, "Long");
    const { answer, gaps } = await findEvidence("5, 6 and 7", [long, source(7)]);
    expect(answer[0].values.map(({ found_in }) => found_in)).toEqual([1, 0, 1]);
    expect(gaps).toEqual([{ code: "sources_cut", message: expect.stringContaining(": Long.") }]);
  });
});
