import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { setSettings } from "@/lib/platform/settings/settings";
import { testSettings } from "@/test/database";
import { fields } from "@/test/documents";
import { offlinePlanner } from "./offline-planner";

const TOOLS = [
  { name: "uc_weather", description: "Tells the weather.", parameters: fields({ city: "string" }) },
];

beforeAll(() => setSettings(testSettings()));

async function ask(purpose, facts, output?) {
  const planner = offlinePlanner("p1", () => new Date(2026, 0, 15));
  const signal = new AbortController().signal;
  const request = { purpose, messages: [], tools: TOOLS, facts, output };
  return (await planner.complete(request, { signal })).message;
}

const turn = (request) => ask("turn", { request });

async function output(types, request, more = {}) {
  const schema = fields(types);
  return JSON.parse((await ask("output", { request, ...more }, { name: "o", schema })).content);
}

describe("declared outputs", () => {
  it.each([
    ["Urgent: the printer is on fire", true],
    ["This is not urgent, but my chair squeaks", false],
    ["I don't think it is really urgent", false],
    ["A non-urgent matter", false],
    ["Nothing urgent", false],
    ["I cannot log in, and it is urgent", true],
    ["The chair is not new. Fix it ASAP", true],
    ["It can wait", false],
  ])("read %j as urgent: %s", async (text, urgent) => {
    const description = 'True for "asap" or "outage", false for "can wait"';
    const types = { urgent: { type: "boolean", description }, summary: "string" };
    expect(await output(types, text)).toEqual({ urgent, summary: text });
  });

  it.each(["If it is urgent, call", "It is less urgent", "It is urgent. It is not urgent"])(
    "leave a boolean open for %j",
    async (text) => expect(await output({ urgent: "boolean" }, text)).toEqual({}),
  );

  it("do not guess between two numbers", async () => {
    expect(await output({ amount: "number" }, "I paid 40 and got 15 back")).toEqual({});
  });

  it("take values from declared inputs", async () => {
    const request = { ticket: "Gas leaking", vip: true };
    expect(await output({ vip: "boolean", title: "string" }, request)).toEqual({
      vip: true,
      title: "Gas leaking",
    });
  });

  it("take choices, numbers, dates and ids from the request, and leave out the rest", async () => {
    const types = {
      team: { type: "string", enum: ["billing", "shipping"] },
      size: { type: "string", enum: ["small", "large"] },
      amount: "number",
      due_date: "string",
      order_id: "string",
      email: "string",
      answer: "string",
    };
    const text = "A billing matter, small or large. Refund $40 for order A-17 by 2026-02-01.";
    expect(await output(types, text)).toEqual({
      team: "billing",
      amount: 40,
      due_date: "2026-02-01",
      order_id: "A-17",
    });
  });

  it("take a result's field first, unless results disagree, and the prose for other text", async () => {
    const results = [0, 1].map((degrees) => ({ value: { degrees, isDry: true }, failed: false }));
    const types = { degrees: "number", is_dry: "boolean", reply: "string" };
    expect(await output(types, "Weather in 2 cities", { results, answer: "Dry." })).toEqual({
      is_dry: true,
      reply: "Dry.",
    });
  });
});

describe("a preference", () => {
  const entries = async (request) => JSON.parse((await ask("memory", { request })).content).entries;

  it.each([
    ["I prefer short answers. What is the weather?", "preference", "I prefer short answers"],
    ["Please call me Sam, and show the weather", "preference", "call me Sam"],
    ["From now on, show prices in euros", "preference", "From now on, show prices in euros"],
    ["Never use tables.", "preference", "Never use tables"],
    ["Actually, I work in Berlin.", "correction", "Actually, I work in Berlin"],
  ])("is taken from %j, and acknowledged", async (text, kind, content) => {
    expect(await entries(text)).toMatchObject([{ kind, content, replaces: null }]);
    const answer = await turn(text);
    expect(answer.content).toContain(`Noted: “${content}”`);
    expect(answer.content).not.toMatch(/no workflow|what I have/);
  });

  it.each([
    "Call me a taxi",
    "Call me tomorrow",
    "Never mind that",
    "Do I prefer tea?",
    "Actually, what is the weather?",
    "Actually, I need a laptop",
    "Translate: I prefer tea",
    "The printer always jams",
  ])("is not read into %j", async (text) => {
    expect(await entries(text)).toEqual([]);
  });

  it("does not keep the rest of a request from being served", async () => {
    const { tool_calls } = await turn("Call me Sam. What is the weather in Oslo?");
    expect(tool_calls).toMatchObject([{ arguments: { city: "Oslo" } }]);
  });
});

it("answers any text for any purpose", async () => {
  const pieces = fc.constantFrom("weather in ", " and ", ": ", "not ", "\n\n", "call me ");
  const texts = fc.array(fc.oneof(pieces, fc.string())).map((parts) => parts.join(""));
  const property = fc.asyncProperty(texts, async (text) => {
    const { urgent } = await output({ urgent: "boolean", count: "integer" }, text);
    expect(urgent).toBe(false);
    for (const purpose of ["turn", "summary", "memory"])
      await ask(purpose, { request: text, results: [] });
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
});
