import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { chain, test } from "./editor-fixture";
import { choose, describeWorkflow, expectSaved } from "./editor-steps";
import { copyExample } from "./example-project";

const QUESTION = "What is the daily travel allowance for Berlin?";
const TEST = "Allowance for Berlin";

const city = { type: "string", description: "The city that the trip goes to" };
const input_schema = { type: "object", required: ["city"], properties: { city } };
const values = { summary: "Taxis in {{ input.city }} are paid up to 40 EUR a ride." };
const { nodes, ...outline } = chain("Taxi allowance", {
  id: "limit",
  type: "set",
  config: { values },
});
const LOOK_ALIKE = {
  ...outline,
  description: "The daily travel allowance and the taxi limit for a business trip to a city.",
  nodes: [{ ...nodes[0], config: { input_schema } }, ...nodes.slice(1)],
};

const button = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true });
const chosenTest = (page: Page) => page.getByRole("group", { name: "Chosen test" });
const tally = (page: Page) => page.getByRole("status", { name: "Tests" });

test("a saved run stops a look-alike workflow from taking the front door's calls", async ({
  page,
  project,
}) => {
  const frontDoor = await copyExample(project);
  const dialog = page.getByRole("dialog");
  const impact = dialog.getByRole("region", { name: "Impact" });

  await test.step("a good run is saved as a test", async () => {
    await project.visit(page, `/workflows/${frontDoor}/run`);
    await page.getByRole("textbox", { name: "Message" }).fill(QUESTION);
    await button(page, "Run").click();
    await expect(page.getByRole("region", { name: "Result" })).toContainText("62 EUR");
    await page.getByRole("link", { name: "Open in Debugger" }).click();
    await button(page, "Save as test").click();
    await expect(dialog.getByRole("checkbox", { name: /It calls expense-policy/ })).toBeChecked();
    await expect(dialog.getByRole("group", { name: "Stubbed" })).toContainText("expense-policy");
    await dialog.getByLabel("Name", { exact: true }).fill(TEST);
    await expectAccessible(page);
    await button(dialog, "Save test").click();
    await dialog.getByRole("link", { name: "Open the test" }).click();

    await expect(page.getByLabel("Test name")).toHaveValue(TEST);
    await expect(chosenTest(page).getByRole("textbox", { name: "Message" })).toHaveValue(QUESTION);
    await button(page, "Run this test").click();
    await expect(tally(page)).toHaveText("1 test passed");
    await expectAccessible(page);
  });

  const taxi = await project.edit(page, LOOK_ALIKE);

  await test.step("the look-alike is warned of, fails the test, and is not published", async () => {
    await button(page, "Publish").click();
    await expect(impact).toContainText("Front door › Help desk agent gains Taxi allowance");
    await expect(impact.getByRole("list", { name: "Advice" })).toContainText("Expense policy");
    await button(dialog, "Publish").click();
    const failure = dialog.getByRole("listitem").filter({ hasText: `Front door: ${TEST}` });
    await expect(failure).toContainText("expense-policy");
    await expect(failure).toContainText("taxi-allowance");
    await expect(failure.getByRole("link", { name: "Open the run" })).toBeVisible();
    await expect(button(dialog, "Publish anyway")).toBeVisible();
    await expectAccessible(page);
    expect((await project.workflow(taxi)).published_version).toBeNull();
    await button(dialog, "Cancel").click();

    await button(page, "Tests").click();
    await page.getByRole("button", { name: `Failed Front door: ${TEST}` }).click();
    await expect(chosenTest(page)).toContainText("taxi-allowance");
  });

  await test.step("with its description mended, it is published", async () => {
    await describeWorkflow(page, "The most that a taxi ride may cost.");
    await button(page, "Publish").click();
    await expect(impact).toContainText("gains Taxi allowance");
    await expect(impact).not.toContainText("Expense policy");
    await expect(button(dialog, "Publish anyway")).toBeHidden();
    await button(dialog, "Publish").click();
    await expect(page.getByText("Published v1")).toBeVisible();
  });
});

test("tests are written in the editor, and a failing one can be overruled", async ({
  page,
  project,
}) => {
  const id = await project.edit(page, LOOK_ALIKE);
  const form = chosenTest(page);
  await button(page, "Tests").click();
  await expect(form).toContainText("No tests yet");

  await button(page, "Add test").click();
  await expect(page.getByLabel("Test name")).toBeFocused();
  await page.getByLabel("Test name").fill("Oslo");
  await form.getByRole("textbox", { name: "City" }).fill("Oslo");
  await button(form, "Add rule").click();
  await expect(form.getByRole("group", { name: "Rule 1" }).getByRole("alert")).toBeVisible();
  await form.getByLabel("Value to test").fill("summary");
  await choose(page, form.getByRole("combobox", { name: "Test", exact: true }), "ends with");
  await form.getByLabel("Value of the comparison").fill("50 EUR a ride.");

  await button(form, "Duplicate the test").click();
  await expect(page.getByLabel("Test name")).toHaveValue("Oslo copy");
  await form.getByRole("heading", { name: "Stubs" }).click();
  await button(form, "Add stub").click();
  await page.getByRole("option", { name: /limit/ }).click();
  await form.getByLabel("Value of the stub limit").fill('{ "summary": "50 EUR a ride." }');
  await button(form, "Delete the test").click();
  await expect(page.getByRole("tab", { name: "Tests" })).toHaveText("Tests1");
  await button(page, "Undo").click();
  await expectSaved(page);
  const rule = { left: "summary", op: "ends_with", right: "50 EUR a ride." };
  expect((await project.draft(id)).tests).toMatchObject([
    { name: "Oslo", input: { city: "Oslo" }, expect: { output: [rule] } },
    { name: "Oslo copy", stubs: { limit: { summary: rule.right } } },
  ]);

  await button(page, "Run all").click();
  await expect(tally(page)).toHaveText("1 of 2 tests failed");
  await button(page, "Failed Oslo").click();
  await expect(form).toContainText("Taxis in Oslo are paid up to 40 EUR a ride.");

  await button(page, "Publish").click();
  await button(page.getByRole("dialog"), "Publish anyway").click();
  await expect(page.getByText("Published v1")).toBeVisible();
});

test("somebody else's run is edited before it becomes a test", async ({ page, project }) => {
  const id = await project.create(LOOK_ALIKE, { published: true });
  const request = { input: { city: "Oslo" }, user_id: "ann", wait: true };
  const run = await project.api("POST", `/workflows/${id}/executions`, request);
  await project.visit(page, `/runs/${run.id}`);
  await button(page, "Save as test").click();
  const copied = page.getByLabel("What will be copied");
  await expect(copied).toHaveValue(/"user_id": "ann"/);
  await expectAccessible(page);
  await copied.fill((await copied.inputValue()).replace('"ann"', '"somebody"'));
  await button(page, "Save test").click();
  await expect(page.getByRole("link", { name: "Open the test" })).toBeVisible();
  expect((await project.draft(id)).tests).toMatchObject([{ user_id: "somebody" }]);
});
