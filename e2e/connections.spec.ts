import { expect, type Page } from "@playwright/test";
import { type ModelServer, type Script, startModelServer } from "@/test/model-server";
import { expectAccessible } from "./accessibility";
import { test } from "./editor-fixture";
import { copyExample } from "./example-project";

const KEY = "sk-kept-on-the-server";

let model: ModelServer;
let script: Script;
let frontDoor: string;

test.beforeEach(async ({ page, product, project }) => {
  model = await startModelServer((request) => script(request));
  frontDoor = `${product.url}/projects/${project.id}/workflows/${await copyExample(project)}/run`;
  await page.goto(frontDoor);
  await page.getByRole("link", { name: "Settings" }).click();
});

test.afterEach(() => model.close());

const row = (page: Page, name: string) =>
  page.getByRole("list", { name: "Connections" }).getByRole("listitem").filter({ hasText: name });
const result = (page: Page) => page.getByRole("region", { name: "Result" });

async function chooseProvider(page: Page, name: string): Promise<void> {
  await page.getByRole("combobox", { name: "Provider" }).click();
  await page.getByRole("option", { name, exact: true }).click();
}

async function fillConnection(page: Page, provider?: string): Promise<void> {
  await page.getByRole("button", { name: "Add connection" }).click();
  if (provider) await chooseProvider(page, provider);
  await page.getByLabel("Name", { exact: true }).fill("Scripted");
  await page.getByLabel("Model", { exact: true }).fill("scripted-1");
  await page.getByLabel("Base URL").fill(model.url);
  await page.getByLabel("API key").fill(KEY);
}

async function save(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Save connection" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function choose(page: Page, connection: string, action: string): Promise<void> {
  await page.getByRole("button", { name: `Actions for ${connection}` }).click();
  await page.getByRole("menuitem", { name: action }).click();
}

async function ask(page: Page): Promise<void> {
  await page.goto(frontDoor);
  await page.getByRole("region", { name: "Try asking" }).getByRole("button").first().click();
}

test("a new connection answers at the front door, and keeps its secrets through an edit", async ({
  page,
}) => {
  await expect(row(page, "not a language model")).toContainText("Default");
  await expectAccessible(page);
  await fillConnection(page);
  await page.getByRole("button", { name: "Advanced" }).click();
  await page.getByLabel("Temperature").fill("warm");
  await page.getByRole("button", { name: "Add header" }).click();
  await page.getByLabel("Name of header 1").fill("X-Team");
  await page.getByLabel("Value of header 1").fill("help-desk-team");
  await page.getByRole("button", { name: "Advanced" }).click();
  await page.getByRole("button", { name: "Save connection" }).click();
  await expect(page.getByText("Temperature must be a number")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Temperature").fill("0.2");
  await save(page);
  await expect(row(page, "Scripted")).toContainText("Default");

  const html = await (await page.reload())!.text();
  expect(html).not.toContain(KEY);
  expect(html).not.toContain("help-desk-team");
  await choose(page, "Scripted", "Edit");
  await expect(page.getByLabel("API key")).toHaveValue("");
  await page.getByLabel("Model", { exact: true }).fill("scripted-2");
  await save(page);

  script = () => ({ text: "You have **12 days** left." });
  await ask(page);
  await expect(result(page).locator("strong")).toHaveText("12 days");
  await expect(result(page)).not.toContainText("not a language model");
  expect(model.requests[0]).toMatchObject({
    body: { model: "scripted-2", temperature: 0.2 },
    headers: { authorization: `Bearer ${KEY}`, "x-team": "help-desk-team" },
  });
});

test("a preset is tested before it is saved, a new address drops the key, and the default can be moved", async ({
  page,
}) => {
  const checks = page.getByRole("list", { name: "Test results" }).getByRole("listitem");
  await fillConnection(page, "OpenAI");
  script = ({ purpose, toolResults: [shelf] }) => {
    if (purpose === "output") return { status: 400, error: "This model writes <b>prose</b>." };
    return shelf
      ? { text: shelf }
      : { calls: [{ name: "find_parcel", arguments: { parcel_id: "P-42" } }] };
  };
  await expect(page.getByLabel("Base URL")).toHaveValue(model.url);
  await page.getByRole("button", { name: "Test" }).click();
  await expect(checks).toContainText(["Passed", "Passed", "This model writes <b>prose</b>."]);
  expect(model.requests[0].url).toBe("/v1/responses");
  await expectAccessible(page);
  await page.getByLabel("Model", { exact: true }).fill("scripted-2");
  await expect(checks).toHaveCount(0);
  await save(page);
  await expect(row(page, "Scripted")).toContainText("Key saved");
  await choose(page, "Scripted", "Edit");
  await chooseProvider(page, "Ollama");
  await expect(page.getByText("silently drops the oldest messages")).toBeVisible();
  await page.getByLabel("Base URL").fill(`${model.url}/other`);
  await expect(page.getByText("not sent to a new address")).toBeVisible();
  await save(page);
  await expect(row(page, "Scripted")).not.toContainText("Key saved");

  await page.getByRole("button", { name: "Make default" }).click();
  await expect(row(page, "Scripted").getByRole("button", { name: "Make default" })).toBeVisible();
});

test("the server's models are listed, and a test can be stopped and does not hold up Save", async ({
  page,
}) => {
  const testButton = page.getByRole("button", { name: "Test", exact: true });
  const listed = page.getByRole("group", { name: "The server's models" }).getByRole("button");
  model.models.push({ id: "large" }, { id: "small" });
  await fillConnection(page, "Anthropic");
  await page.getByRole("button", { name: "List models" }).click();
  await expect(listed).toHaveText(["large", "scripted", "small"]);
  await page.getByLabel("Model", { exact: true }).fill("s");
  await expect(listed).toHaveText(["scripted", "small"]);
  await listed.last().click();

  script = () => ({ status: 401, error: "That key was revoked." });
  await testButton.click();
  await expect(page.getByText("Enter the API key again.")).toBeVisible();
  expect(model.requests[0]).toMatchObject({ url: "/v1/messages", body: { model: "small" } });
  await expectAccessible(page);

  script = () => ({ chunks: [], end: "hang" });
  await testButton.click();
  await expect.poll(() => model.requests.length).toBe(2);
  await page.getByRole("button", { name: "Stop the test" }).click();
  await model.requests[1].closed;
  await testButton.click();
  await expect.poll(() => model.requests.length).toBe(3);
  await save(page);
  await model.requests[2].closed;
});

test("a fallback is chosen in the form, and the Debugger shows that it took over", async ({
  page,
  project,
}) => {
  const spare = { name: "Spare", base_url: model.url, model: "spare" };
  await project.api("POST", `/projects/${project.id}/llm-configs`, spare);
  await project.visit(page, "/settings/models");
  await fillConnection(page);
  await page.getByRole("button", { name: "Advanced" }).click();
  await page.getByRole("combobox", { name: "Fallback" }).click();
  await page.getByRole("option", { name: "Spare" }).click();
  await save(page);

  script = ({ body }) =>
    body.model === "spare"
      ? { text: "From the spare.", usage: { input: 90, cached: 80, output: 5 } }
      : { status: 402, error: "No credit is left." };
  await ask(page);
  await expect(result(page)).toContainText("From the spare.");
  await page.getByRole("link", { name: "Open in Debugger" }).click();
  await page.getByRole("tab", { name: "Transcript" }).click();
  await expect(page.getByRole("list", { name: "Turns" })).toContainText(
    /Spare, in place of Scripted.*Cached80 in.*“Spare” took over.*No credit is left/s,
  );
  await expectAccessible(page);
});

test("a run shows its calls while it goes and can be stopped, and a refused key points to the settings", async ({
  page,
}) => {
  await fillConnection(page);
  await save(page);
  script = ({ index, toolNames }) =>
    index === 0
      ? {
          calls: [
            {
              name: toolNames.find((name) => name.includes("expense"))!,
              arguments: { city: "Berlin" },
            },
            { name: "unknown_tool" },
          ],
        }
      : { chunks: [], end: "hang" };
  await ask(page);
  const calls = result(page).getByRole("listitem");
  await expect(
    calls.filter({ hasText: "Expense policy" }).getByRole("img", { name: "Succeeded" }),
  ).toBeVisible();
  await expect(calls.filter({ hasText: "unknown_tool" })).toContainText("Refused");
  await expect.poll(() => model.requests.length).toBe(2);
  await page.reload();
  await expect(result(page).getByRole("status")).toHaveText("Running");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(result(page).getByRole("status")).toHaveText("Cancelled");

  script = () => ({ status: 401, error: "That key was revoked." });
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(result(page)).toContainText("That key was revoked.");
  await page.getByRole("link", { name: "Check the connection" }).click();
  await expect(page.getByRole("heading", { name: "Models" })).toBeVisible();
});

test("with no model a run says so, and the offline planner is one click away", async ({ page }) => {
  await page.getByRole("button", { name: "Actions for" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete connection" }).click();
  await expect(page.getByText("No connections yet")).toBeVisible();

  await ask(page);
  await expect(result(page)).toContainText("This project has no model.");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Connect a model" }).click();
  await expect(page.getByText("No connections yet")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Use the offline planner" }).click();
  await expect(row(page, "Offline planner")).toContainText("Default");

  await ask(page);
  await expect(result(page).getByRole("status")).toHaveText("Succeeded");
});
