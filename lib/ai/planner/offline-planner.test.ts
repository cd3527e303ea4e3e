import { beforeAll, expect, it } from "vitest";
import { fence } from "@/lib/core/fence";
import { setSettings } from "@/lib/platform/settings/settings";
import { testSettings } from "@/test/database";
import { offlinePlanner } from "./offline-planner";

const LABEL =
  "_From the offline planner, which is not a language model. " +
  "[Connect a model](https://board.test/projects/p1/settings/models)._";

const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const TOOLS = [
  { name: "uc_weather", description: "Tells the weather.", parameters },
  { name: "__query_jokes", description: "Tell a joke.", parameters: { type: "object" } },
];

beforeAll(() => setSettings(testSettings({ url: "https://board.test" })));

const user = (content) => ({ role: "user", content });

function complete(messages, tools = TOOLS) {
  const signal = new AbortController().signal;
  return offlinePlanner("p1").complete({ purpose: "turn", messages, tools }, { signal });
}

async function historyWith(request, result, failed = false) {
  const { message } = await complete([user(request)]);
  const content = typeof result === "string" ? result : fence("result", JSON.stringify(result));
  const results = message.tool_calls.map(({ id }) => ({
    role: "tool",
    tool_call_id: id,
    content,
    failed,
  }));
  return [user(request), message, ...results];
}

const answer = async (...given) => (await complete(await historyWith(...given))).message.content;

it("calls in one turn, at no cost", async () => {
  const { message, usage } = await complete([user("Weather in Oslo and Rome")]);
  expect(new Set(message.tool_calls.map(({ id }) => id)).size).toBe(2);
  expect(usage).toEqual({ input_tokens: 0, output_tokens: 0, cost: null });
});

it("leads with a result's sentence, says what it left, and ends with its label", async () => {
  const result = { wind_speed: 3, summary: "It is mild.", dry: true };
  expect(await answer("Weather in Oslo? Tell me a joke.", result)).toBe(
    [
      "**Weather**",
      "It is mild.",
      "- Wind speed: 3\n- Dry: yes",
      "I found no workflow for “Tell me a joke”.",
      LABEL,
    ].join("\n\n"),
  );
});

it("writes rows as a table, and tells repeated calls apart", async () => {
  const text = await answer("Weather in Oslo and Rome", { days: [{ sky: "a|b" }, { sky: null }] });
  expect(text).toContain("**Weather (Rome)**\n\nDays:\n\n| Sky |\n| --- |\n| a\\|b |\n| none |");
});

it("keeps values as text", async () => {
  const text = await answer("Weather in Oslo", { summary: "# ![a](b) <i> *c* snake_case\n1. d" });
  expect(text).toContain("\\# !\\[a\\](b) \\<i> \\*c\\* snake_case  \n1\\. d");
});

it("reports a failed child and a refused call", async () => {
  const error = { error: { code: "http_error", message: "HTTP 400" } };
  expect(await answer("Weather in Oslo", error, true)).toContain("This did not work: HTTP 400");
  expect(await answer("Weather in Oslo", "Limit reached.", true)).toContain("Limit reached.");
});

it("shows its label once when a child used it too", async () => {
  const text = await answer("Weather in Oslo", { response: `Mild.\n\n${LABEL}` });
  expect(text).toBe(`**Weather**\n\nMild.\n\n${LABEL}`);
});

it("names a missing argument, and lists what it can call when nothing fits", async () => {
  expect((await complete([user("Weather?")])).message.content).toContain("a value for city");
  const { content } = (await complete([user("Hello")])).message;
  expect(content).toContain("- **Weather**: Tells the weather.");
  expect(content).not.toContain("joke");
});

it("without tools, answers from the results so far or says what it is", async () => {
  const history = await historyWith("Weather in Oslo", { summary: "It is mild." });
  for (const messages of [history, [...history, user("Conclude now.")]]) {
    expect((await complete(messages, [])).message.content).toContain("It is mild.");
  }
  expect((await complete([user("Hi")], [])).message.content).toMatch(
    /offers me none[^]*models\)\._$/,
  );
});

it("makes a real call each time that it is asked again", async () => {
  const history = await historyWith("Weather in Oslo", {});
  const { message } = await complete([
    ...history,
    (await complete(history)).message,
    user("Weather in Oslo"),
  ]);
  expect(message.tool_calls).toHaveLength(1);
});
