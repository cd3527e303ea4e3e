import { expect, type Locator, type Page } from "@playwright/test";
import { startModelServer, type ModelServer } from "@/test/model-server";
import { expectAccessible } from "./accessibility";
import { chain, test } from "./editor-fixture";
import { addNode, addSetNode, canvasNode, choose, panel, publish } from "./editor-steps";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

let model: ModelServer;

test.beforeAll(async () => {
  model = await startModelServer(({ body }) => {
    const urgent = JSON.stringify(body.messages).includes("on fire");
    return { text: JSON.stringify({ urgent, team: "facilities" }) };
  });
});

test.afterAll(() => model.close());

function section(page: Page, title: string): Locator {
  const heading = page.getByRole("heading", { name: title, exact: true });
  return panel(page).locator("details").filter({ has: heading });
}

async function unfold(page: Page, title: string): Promise<Locator> {
  await section(page, title).getByRole("heading").click();
  return section(page, title);
}

async function testRun(page: Page, message: string): Promise<void> {
  await page.getByRole("textbox", { name: "Message", exact: true }).fill(message);
  await page.getByRole("button", { name: "Run", exact: true }).click();
}

test("a declared output steers a Condition", async ({ page, project }) => {
  const connection = { name: "Scripted", base_url: model.url, model: "scripted" };
  await project.api("POST", `/projects/${project.id}/llm-configs`, connection);
  const id = await project.edit(page, chain("Sorting", { id: "assess", type: "agent" }));
  await canvasNode(page, "assess").click();

  await test.step("both rules of an input show on its field", async () => {
    await expect(section(page, "Inputs")).toContainText("Reads previous");
    const inputs = await unfold(page, "Inputs");
    await inputs.getByRole("button", { name: "Add input" }).click();
    await page.keyboard.type("report");
    const source = inputs.getByLabel("Source of report");
    await expect(source).toHaveAccessibleDescription(/has no source/);
    await expect(page.getByRole("button", { name: "1 problem" })).toBeVisible();
    await source.fill("end.result");
    await expect(source).toHaveAccessibleDescription(/does not run before this node/);
    await expectAccessible(page);
    await inputs.getByRole("button", { name: "Pick a source" }).click();
    await expect(page.getByRole("option")).toHaveText([/^input\.message/]);
    await page.getByRole("option").click();
    await expect(inputs.getByRole("alert")).toBeHidden();
  });

  await test.step("outputs turn prose into structured output, and each has a reference", async () => {
    const outputs = await unfold(page, "Outputs");
    await expect(outputs.getByRole("button", { name: "Copy assess.response" })).toBeVisible();
    await outputs.getByRole("button", { name: "Add output" }).click();
    await page.keyboard.type("the team");
    await expect(outputs.getByRole("alert")).toContainText("its name must be");
    await outputs.getByLabel("Name of output 1").fill("team");
    await expect(outputs).toContainText("taken as prose");
    await outputs.getByText("Limit to choices").click();
    await outputs.getByLabel("Choices").fill("it\nfacilities");
    await expect(outputs).toContainText("asked for structured output");
    await outputs.getByRole("button", { name: "Add output" }).click();
    await page.keyboard.type("hot");
    await choose(page, outputs.getByLabel("Type of hot"), "Boolean");
    await outputs.getByRole("button", { name: "Copy assess.team" }).click();
    await expect(outputs.getByRole("alert")).toBeHidden();
    await expectAccessible(page);
  });

  await test.step("a Condition tests one, and follows its renaming", async () => {
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    await addNode(page, "Condition");
    await panel(page).getByRole("button", { name: "Insert a reference" }).first().click();
    await expect(page.getByRole("option", { name: "assess." })).toHaveText([/team/, /hot/]);
    await page.getByRole("option", { name: "assess.hot" }).click();
    await addSetNode(page, { paged: `{{ ${copied} }}` });
    await canvasNode(page, "assess").click();
    await panel(page).getByLabel("Name of output 2").selectText();
    await page.keyboard.type("urgent");
    await expect
      .poll(async () => (await project.config(id, "condition"))?.cases[0].rules)
      .toEqual([{ left: "assess.urgent", op: "eq", right: true }]);
    await panel(page).getByRole("button", { name: "Remove output team" }).click();
    const problems = async () => (await project.workflow(id)).problems;
    await expect.poll(problems).toMatchObject([{ code: "unknown_field", node_id: "set" }]);
    await page.getByRole("button", { name: "Undo" }).click();
    await expect.poll(problems).toEqual([]);
  });

  await page.getByRole("button", { name: "Test run" }).click();
  const output = page.getByRole("group", { name: "Output", exact: true });
  const paged = canvasNode(page, "set").getByRole("img", { name: "Succeeded" });
  await testRun(page, "The printer is on fire.");
  await expect(output).toContainText(/paged.*facilities/i);
  await expect(paged).toBeVisible();
  await testRun(page, "My chair squeaks.");
  await expect(output).toContainText(/urgent.*false/i);
  await expect(paged).toBeHidden();
  expect(model.requests.map(({ purpose }) => purpose)).toEqual(["output", "output"]);
  expect(JSON.stringify(model.requests[1]!.body.messages)).toMatch(/report.{1,6}My chair squeaks/);
});

test("Memory spells out its mode, and settings reach the draft", async ({ page, project }) => {
  const path = `/projects/${project.id}`;
  await project.api("POST", `${path}/variables`, { name: "crm", value: model.url });
  const output_fields = { score: { type: "integer", minimum: 1 } };
  const desk = { id: "desk", type: "orchestrator", config: { output_fields } };
  const call = { id: "call", type: "http", config: { url: model.url } };
  const id = await project.edit(page, chain("Desk", desk, call), { published: true });
  await canvasNode(page, "call").click();
  await expect(panel(page).getByRole("link", { name: "Add one in Settings" })).toBeVisible();
  const token = { name: "CRM", type: "bearer", token: "a-test-token", origins: [model.url] };
  const { id: credential } = await project.api("POST", `${path}/credentials`, token);

  await canvasNode(page, "desk").click();
  const titles = /Capabilities.*Memory.*Inputs.*Outputs.*Advanced/s;
  expect((await panel(page).getByRole("heading").allInnerTexts()).join()).toMatch(titles);
  const memory = await unfold(page, "Memory");
  const mode = memory.getByLabel("Mode");
  await expect(mode).toHaveText("Automatic (internal)");
  await memory.getByRole("switch").click();
  await expect(mode).toHaveText("Automatic (none)");
  await choose(page, mode, "External");
  await expect(mode).toHaveAccessibleDescription(/needs a context provider/);
  await choose(page, mode, "Automatic (none)");
  await memory.getByRole("button", { name: "Add provider" }).click();
  await expect(memory.getByLabel("URL")).toBeFocused();
  await expect(mode).toHaveText("Automatic (external)");
  await memory.getByRole("switch").click();
  await expect(mode).toHaveText("Automatic (both)");
  await memory.getByRole("button", { name: "Insert a reference" }).click();
  await page.getByRole("option", { name: "vars.crm" }).click();
  await choose(page, memory.getByLabel("Credential"), "CRM");
  await memory.getByLabel("Timeout in ms").fill("500");
  await expect(memory.getByRole("link")).toHaveAttribute("href", `${path}/memory`);
  await panel(page).getByLabel("Description of score").fill("From 1 up");
  await (await unfold(page, "Advanced")).getByLabel("Context compression threshold").fill("0");
  await expectAccessible(page);

  await canvasNode(page, "call").click();
  await choose(page, panel(page).getByLabel("Credential"), "CRM");
  await panel(page).getByRole("button", { name: "Back to the workflow" }).click();
  await (await unfold(page, "Budget")).getByLabel("Max tokens").fill("50000");
  await panel(page).getByLabel("Agents may poll it").check();
  await expectAccessible(page);
  await publish(page);
  expect((await project.draft(id)).budget).toEqual({ max_tokens: 50_000 });
  expect((await project.draft(id)).repeatable).toBe(true);
  expect(await project.config(id, "call")).toEqual({ url: model.url, credential });
  expect(await project.config(id, "desk")).toEqual({
    output_fields: { score: { type: "integer", minimum: 1, description: "From 1 up" } },
    context_provider: { url: "{{ vars.crm }}", credential, timeout_ms: 500 },
    context_compression_threshold: 0,
  });

  const plain = { name: "Plain", base_url: model.url, model: "plain", structured_output: "none" };
  await project.api("POST", `${path}/llm-configs`, plain);
  await canvasNode(page, "desk").click();
  await memory.getByRole("button", { name: "Remove provider" }).click();
  await expect(mode).toHaveText("Automatic (internal)");
  await expect(section(page, "Outputs").getByRole("alert")).toContainText('"Plain" does not do');
});
