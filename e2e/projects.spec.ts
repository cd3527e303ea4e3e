import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { test } from "./product-fixture";

const TRIP = `
name: Trip request
description: Books a trip.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [city, days]
        properties:
          city: { type: string }
          days: { type: integer, minimum: 1 }
          class: { enum: [economy, business], default: economy }
          leaves_on: { type: string, format: date }
          urgent: { type: boolean }
          guests: { type: array, items: { type: object, required: [name], properties: { name: { type: string } } } }
  - { id: end, type: end }
edges:
  - { source: start, target: end }
`;

async function createProject(page: Page, url: string, name: string): Promise<string> {
  await page.goto(`${url}/projects`);
  await page.getByRole("button", { name: "New project" }).click();
  await page.keyboard.type(`${name}\n`);
  await expect(page.getByText("No workflows yet")).toBeVisible();
  return page.url();
}

async function importFile(page: Page, text: string): Promise<void> {
  const file = { name: "trip.yaml", mimeType: "application/yaml", buffer: Buffer.from(text) };
  await page.getByLabel("Workflow files").setInputFiles(file);
}

test("a suggested question is answered by two calls, and a reload shows the same run", async ({
  page,
  product,
}) => {
  await page.goto(product.frontDoor);
  await expectAccessible(page);
  const suggestion = page.getByRole("region", { name: "Try asking" }).getByRole("button").first();
  const question = await suggestion.innerText();
  await suggestion.click();

  const result = page.getByRole("region", { name: "Result" });
  await expect(result.getByRole("status")).toHaveText("Succeeded");
  await expect(result.getByRole("list", { name: "Calls" }).getByRole("listitem")).toHaveCount(2);
  await expect(result.getByText("not a language model")).toHaveCount(1);
  await expectAccessible(page);

  const answer = await result.textContent();
  await page.reload();
  await expect(result).toHaveText(answer!);
  await expect(page.getByRole("textbox", { name: "Message" })).toHaveValue(question);

  const runId = new URL(page.url()).searchParams.get("run");
  await page.getByRole("link", { name: "Open in Debugger" }).click();
  await expect(page).toHaveURL(new RegExp(`/runs/${runId}`));
});

test("a project is created, renamed, and deleted only once its name is typed", async ({
  page,
  product,
}) => {
  const address = await createProject(page, product.url, "Sales <b>");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Project: Sales <b>" }).click();
  await page.getByRole("menuitem", { name: "All projects" }).click();

  await page.getByRole("button", { name: "Actions for Sales <b>" }).click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await expect(page.getByLabel("Name", { exact: true })).toBeFocused();
  await page.keyboard.type(" \n");
  await expect(page.getByText("Name must not be empty.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Name", { exact: true }).fill("Finance");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Actions for Finance" })).toBeFocused();

  await page.keyboard.press("Enter");
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(page.getByRole("button", { name: "Delete project" })).toBeDisabled();
  await page.getByLabel("Type the project's name").fill("Finance");
  await page.getByRole("button", { name: "Delete project" }).click();
  await expect(page.getByText("Deleted “Finance”.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Finance" })).toHaveCount(0);

  await page.goto(address);
  await expect(page.getByRole("heading", { name: "Nothing here" })).toBeVisible();
  await expectAccessible(page);
});

test("workflows are listed with their state, and can be searched", async ({ page, product }) => {
  await page.goto(product.frontDoor);
  await page.getByRole("link", { name: "Workflows" }).click();
  const rows = page.locator("tbody tr");
  await expect(rows.first()).toContainText("Super Agent");
  await expect(rows.first()).toContainText("Published v1");
  await expectAccessible(page);

  await page.getByRole("searchbox").fill("LEAVE balance");
  await expect(rows).toHaveCount(1);
  await page.getByRole("searchbox").fill("zebra");
  await page.getByRole("button", { name: "Clear the search" }).click();
  await expect(rows.nth(2)).toBeVisible();
});

test("a blank workflow opens in the editor, cannot run unpublished, and can be deleted", async ({
  page,
  product,
}) => {
  const project = await createProject(page, product.url, "Drafts");
  await page.getByRole("button", { name: "New workflow" }).click();
  await page.keyboard.type("Order status\n");
  await page.waitForURL(/\/workflows\/[^/]+$/);

  await page.goto(`${page.url()}/run`);
  await expect(page.getByText('"Order status" is not published.')).toBeVisible();

  await page.goto(project);
  await expect(page.getByRole("row", { name: "Order status" })).toContainText("Not published");
  await page.getByRole("button", { name: "Actions for Order status" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete workflow" }).click();
  await expect(page.getByText("No workflows yet")).toBeVisible();
});

test("an imported workflow runs from a form made of its schema", async ({ page, product }) => {
  const project = await createProject(page, product.url, "Travel");
  await page.getByRole("button", { name: "Import" }).click();
  await importFile(page, "name: Trip\nnodes: [\n");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    /trip.yaml:\d This line is not valid/,
  );
  await expectAccessible(page);
  await importFile(page, TRIP);
  await page.getByRole("button", { name: "Import 1 draft" }).click();
  await page.waitForURL(/\/workflows\/[^/]+$/);

  const api = `${product.url}/api/v1`;
  const headers = { authorization: `Bearer ${product.adminKey}` };
  const workflowId = page.url().split("/").at(-1);
  await expect(
    await page.request.post(`${api}/workflows/${workflowId}/publish`, { headers, data: {} }),
  ).toBeOK();
  await page.goto(project);
  await page.getByRole("link", { name: "Run Trip request" }).click();

  await page.getByLabel("Days").fill("0");
  await page.getByRole("button", { name: "Add to Guests" }).click();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByLabel("City")).toHaveAccessibleDescription("City is required.");
  await expect(page.getByLabel("Days")).toHaveAccessibleDescription(/^Days must be/);
  await expect(page.getByLabel("Name")).toHaveAccessibleDescription("Name is required.");
  await expect(page.getByLabel("City")).toBeFocused();
  await expectAccessible(page);

  await page.getByLabel("Days").fill("4");
  await page.getByLabel("Name").fill("Guest one");
  await page.getByLabel("Leaves on").fill("2030-05-04");
  await page.getByLabel("Urgent").click();
  await page.getByLabel("Class").click();
  await page.getByRole("option", { name: "business" }).click();

  await page.getByRole("radio", { name: "JSON" }).click();
  const json = page.getByLabel("Input as JSON");
  const typed = await json.inputValue();
  await json.fill("{");
  await page.getByRole("radio", { name: "Form" }).click();
  await expect(page.getByText("This is not valid JSON")).toBeVisible();
  await json.fill(typed.replace("{", '{ "city": "Köln",'));
  await page.getByRole("radio", { name: "Form" }).click();
  await page.getByLabel("City").press("Enter");

  await expect(page.getByRole("region", { name: "Result" })).toContainText('city: "Köln"');
  await expectAccessible(page);
  const run = await page.request.get(
    `${api}/executions/${new URL(page.url()).searchParams.get("run")}`,
  );
  expect((await run.json()).input).toEqual({
    city: "Köln",
    days: 4,
    class: "business",
    leaves_on: "2030-05-04",
    urgent: true,
    guests: [{ name: "Guest one" }],
  });
});
