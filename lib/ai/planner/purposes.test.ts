import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { fence } from "@/lib/core/fence";
import { setSettings } from "@/lib/platform/settings/settings";
import { testSettings } from "@/test/database";
import { fields } from "@/test/documents";
import { offlinePlanner } from "./offline-planner";

const TOOLS = [
  { name: "uc_weather", description: "Tells the weather.", parameters: fields({ city: "string" }) },
];
const user = (content) => ({ role: "user", content });

beforeAll(() => setSettings(testSettings()));

async function ask(purpose, messages, more = {}) {
  const planner = offlinePlanner("p1", () => new Date(2026, 0, 15));
  const signal = new AbortController().signal;
  return (await planner.complete({ purpose, messages, tools: [], ...more }, { signal })).message;
}

const turn = (...messages) => ask("turn", messages, { tools: TOOLS });

async function output(types, ...messages) {
  const { content } = await ask("output", messages, {
    output: { name: "o", schema: fields(types) },
  });
  return JSON.parse(content);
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
    expect(await output(types, user(text))).toEqual({ urgent, summary: text });
  });

  it("take cues from a list, and values from declared inputs", async () => {
    const types = {
      escalate: { type: "boolean", description: "A hazard, such as smoke, fire or a gas leak." },
      vip: "boolean",
      title: "string",
    };
    expect(await output(types, user('{"ticket":"Gas leaking","vip":true}'))).toEqual({
      escalate: true,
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
    expect(await output(types, user(text))).toEqual({
      team: "billing",
      amount: 40,
      due_date: "2026-02-01",
      order_id: "A-17",
    });
  });

  it("take a result's field first, unless results disagree, and the prose for other text", async () => {
    const request = user("Weather in Oslo and Rome");
    const calling = await turn(request);
    const results = calling.tool_calls.map(({ id }, degrees) => ({
      role: "tool",
      tool_call_id: id,
      content: fence("uc_weather", JSON.stringify({ degrees, sky: { isDry: true } })),
      failed: false,
    }));
    const prose = await turn(request, calling, ...results);
    const types = { degrees: "number", is_dry: "boolean", reply: "string" };
    const history = [request, calling, ...results, prose, user("Now as JSON, with 3 fields.")];
    expect(await output(types, ...history)).toEqual({ is_dry: true, reply: prose.content });
  });
});

describe("a summary", () => {
  const result = (json) => `[tool] ${fence("uc_weather", json)}`;
  const summarise = async (...lines) =>
    (await ask("summary", [user(fence("history", lines.join("\n")))])).content;
  const compressed = (summary) =>
    [
      "Weather in Oslo",
      "Your work so far.",
      fence("summary", summary),
      fence("blackboard index", "agent-1"),
    ].join("\n\n");
  const long = JSON.stringify({ degrees: 4, summary: "It is mild.", log: "x".repeat(9000) });

  it.each([long, long.slice(0, 5000)])(
    "is short, and stands in for the calls (%#)",
    async (json) => {
      const summary = await summarise("[user] Weather in Oslo", result(json));
      expect(summary.length).toBeLessThan(400);
      const message = user(compressed(summary));
      const { content, tool_calls } = await turn(message);
      expect(tool_calls).toEqual([]);
      expect(content).toMatch(/^\*\*Weather\*\*\n\nIt is mild\./);
      expect(content).not.toContain("no workflow");
      expect(await output({ degrees: "number" }, message)).toEqual({ degrees: 4 });
    },
  );

  it("keeps an earlier summary, and refusals", async () => {
    const first = await summarise(result('{"degrees":4}'), "[tool] Limit reached.");
    const second = await summarise(`[user] ${compressed(first)}`, result('{"degrees":9}'));
    const { content } = await turn(user(compressed(second)));
    expect(content).toMatch(/Degrees: 4[^]*did not work: Limit reached[^]*Degrees: 9/);
  });
});

describe("a preference", () => {
  const entries = async (text) => {
    const blocks = [fence("user message", text), fence("answer", "I prefer tea.")];
    return JSON.parse((await ask("memory", [user(blocks.join("\n\n"))])).content).entries;
  };

  it.each([
    ["I prefer short answers. What is the weather?", "preference", "I prefer short answers"],
    ["Please call me Sam, and show the weather", "preference", "call me Sam"],
    ["From now on, show prices in euros", "preference", "From now on, show prices in euros"],
    ["Never use tables.", "preference", "Never use tables"],
    ["Actually, I work in Berlin.", "correction", "Actually, I work in Berlin"],
  ])("is taken from %j, and acknowledged", async (text, kind, content) => {
    expect(await entries(text)).toEqual([{ kind, content, replaces: null }]);
    const answer = await turn(user(text));
    expect(answer.content).toContain(`Noted: “${content}”`);
    expect(answer.content).not.toMatch(/no workflow|what I can call/);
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
    const { tool_calls } = await turn(user("Call me Sam. What is the weather in Oslo?"));
    expect(tool_calls).toMatchObject([{ arguments: { city: "Oslo" } }]);
  });
});

it("answers any text for any purpose", async () => {
  const pieces = fc.constantFrom(
    '<data source="summary">\n',
    "\n</data>",
    "a returned {",
    "[tool] ",
    "\n\n",
    "call me ",
  );
  const texts = fc.array(fc.oneof(pieces, fc.string())).map((parts) => parts.join(""));
  const property = fc.asyncProperty(texts, async (text) => {
    const { urgent } = await output({ urgent: "boolean", count: "integer" }, user(text));
    expect(urgent).toBe(false);
    for (const purpose of ["turn", "summary", "memory"]) await ask(purpose, [user(text)]);
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
});
