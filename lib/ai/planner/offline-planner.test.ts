import { beforeAll, describe, expect, it } from "vitest";
import { toolOf } from "@/lib/ai/capabilities/tool";
import { setSettings } from "@/lib/platform/settings/settings";
import { testSettings } from "@/test/database";
import { fields } from "@/test/documents";
import { offlinePlanner } from "./offline-planner";

const LABEL =
  "_From the offline planner, which is not a language model. " +
  "[Connect a model](https://board.test/projects/p1/settings/models)._";

const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const TOOLS = [{ name: "uc_weather", description: "Tells the weather.", parameters }];

beforeAll(() => setSettings(testSettings({ url: "https://board.test" })));

function complete(request, facts = {}) {
  const signal = new AbortController().signal;
  const asked = { purpose: "turn", messages: [], tools: [] };
  return offlinePlanner("p1").complete(
    { ...asked, facts: { request, capabilities: TOOLS, ...facts } },
    { signal },
  );
}

async function answer(request, value, failed = false) {
  const { message } = await complete(request);
  const results = message.tool_calls.map((call) => ({ call, value, failed }));
  return (await complete(request, { results })).message.content;
}

it("calls in one turn, at no cost", async () => {
  const { message, usage } = await complete("Weather in Oslo and Rome");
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

it("writes rows as a table", async () => {
  const text = await answer("Weather in Oslo and Rome", { days: [{ sky: "a|b" }, { sky: null }] });
  expect(text).toContain("**Weather**\n\nDays:\n\n| Sky |\n| --- |\n| a\\|b |\n| none |");
});

it("keeps values as text", async () => {
  const text = await answer("Weather in Oslo", { summary: "# ![a](b) <i> *c* snake_case\n1. d" });
  expect(text).toContain("\\# !\\[a\\](b) \\<i> \\*c\\* snake_case  \n1\\. d");
});

it("reports a failed child and a refused call", async () => {
  const error = { error: { code: "http_error", message: "HTTP 400" } };
  expect(await answer("Weather in Oslo", error, true)).toMatch(
    /^This did not work: A service that it needs\D*$/m,
  );
  expect(await answer("Weather in Oslo", "Limit reached.", true)).toContain("Limit reached.");
});

it("shows its label once when a child used it too", async () => {
  const text = await answer("Weather in Oslo", { response: `Mild.\n\n${LABEL}` });
  expect(text).toBe(`**Weather**\n\nMild.\n\n${LABEL}`);
});

it("names a missing argument, and lists what it can call when nothing fits", async () => {
  expect((await complete("Weather?")).message.content).toContain("no value for city");
  expect((await complete("Hello")).message.content).toContain(
    "- **Weather**: “Tells the weather.”",
  );
});

it("without tools, says what it is", async () => {
  const { content } = (await complete("Hi", { capabilities: [] })).message;
  expect(content).toMatch(/offers me none[^]*models\)\._$/);
});

describe("with attachments", () => {
  const text =
    "The rent is due monthly.\n\nThe notice period is three months.\n\nPets are welcome.";
  const files = [
    { file: { id: "f1", name: "lease.pdf", media_type: "application/pdf" }, text, error: null },
    { file: { id: "f2", name: "desk.png", media_type: "image/png" }, text: "", error: null },
  ];
  const archive = toolOf(
    "uc_archive",
    { name: "Archive", description: "Archives a contract." },
    fields({ contract: "file" }),
  );
  const ask = async (request) =>
    (await complete(request, { capabilities: [archive], readFiles: async () => files })).message;

  it("passes the file that the request names", async () => {
    const { tool_calls: calls } = await ask("Archive the contract lease.pdf");
    expect(calls).toMatchObject([{ name: "uc_archive", arguments: { contract: "f1" } }]);
  });

  it("quotes the closest passage, and nothing else of the document", async () => {
    const { content } = await ask("What is the notice period?");
    expect(content).toContain("**lease.pdf**:\n\n> The notice period is three months.\n");
    expect(content).not.toMatch(/rent|Pets|no workflow/);
  });

  it("does not take a statement for a question about a document", async () => {
    const { content } = await ask("I am leaving in three months. Are pets welcome?");
    expect(content.match(/^> .*/gm)).toEqual(["> Pets are welcome."]);
  });

  it("says what it cannot do", async () => {
    expect((await ask("What colour is the lamp?")).content).toMatch(
      /no workflow or passage[^]*I cannot see images/,
    );
    expect((await ask("Which pets are not welcome?")).content).toContain("understand “not”");
  });
});
