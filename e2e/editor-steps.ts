import { expect, type Locator, type Page } from "@playwright/test";

export function panel(page: Page): Locator {
  return page.getByRole("region", { name: "Properties" });
}

/** A node on the canvas, by its id. */
export function canvasNode(page: Page, id: string): Locator {
  return page.getByTestId(`rf__node-${id}`);
}

export async function expectSaved(page: Page): Promise<void> {
  await expect(page.getByRole("status", { name: "Saving" })).toHaveText("Saved");
}

/** From any page of a project, makes a blank workflow and waits for its editor. */
export async function newWorkflow(page: Page, name: string): Promise<void> {
  await page
    .getByRole("navigation", { name: "Project" })
    .getByRole("link", { name: "Workflows" })
    .click();
  await page.getByRole("button", { name: "New workflow" }).first().click();
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await page.getByRole("button", { name: "Create workflow" }).click();
  await expect(canvasNode(page, "start")).toBeVisible();
}

export async function choose(page: Page, select: Locator, option: string): Promise<void> {
  await select.click();
  await page.getByRole("option", { name: option, exact: true }).click();
}

/** Adds a required field. A blank workflow already has one, `message`: see `removeStartField`. */
export async function addStartField(
  page: Page,
  name: string,
  { type, description }: { type?: "Number" | "Integer" | "Boolean"; description?: string } = {},
): Promise<void> {
  await canvasNode(page, "start").click();
  await panel(page).getByRole("button", { name: "Add field" }).click();
  await page.keyboard.type(name);
  if (type) await choose(page, panel(page).getByLabel(`Type of ${name}`, { exact: true }), type);
  if (description)
    await panel(page).getByLabel(`Description of ${name}`, { exact: true }).fill(description);
}

export async function removeStartField(page: Page, name: string): Promise<void> {
  await canvasNode(page, "start").click();
  await panel(page)
    .getByRole("button", { name: `Remove ${name}`, exact: true })
    .click();
}

/** Inserts a node after the selected one, or before End, and leaves it selected. */
export async function addNode(page: Page, label: string): Promise<void> {
  await page.getByRole("button", { name: `Add ${label}`, exact: true }).click();
  await expect(panel(page).getByRole("heading", { name: label, exact: true })).toBeVisible();
}

export async function addSetNode(
  page: Page,
  values: Record<string, string | number>,
): Promise<void> {
  await addNode(page, "Set");
  for (const [name, value] of Object.entries(values)) {
    await panel(page).getByRole("button", { name: "Add value" }).click();
    await page.keyboard.type(name);
    if (typeof value === "number") {
      await choose(page, panel(page).getByLabel(`Type of ${name}`, { exact: true }), "Number");
    }
    await panel(page).getByLabel(`Value of ${name}`, { exact: true }).fill(String(value));
  }
}

export async function describeWorkflow(page: Page, description: string): Promise<void> {
  await page.getByRole("heading", { level: 1 }).getByRole("button").click();
  await panel(page).getByLabel("Description").fill(description);
}

export async function publish(page: Page, note = ""): Promise<void> {
  await page.getByRole("button", { name: "Publish", exact: true }).click();
  const dialog = page.getByRole("dialog", { name: "Publish this workflow" });
  await dialog.getByLabel("Note").fill(note);
  await dialog.getByRole("button", { name: "Publish", exact: true }).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByText(/^Published v\d+$/)).toBeVisible();
}
