import { expect, type Locator, type Page } from "@playwright/test";

/** Presses "Add to evaluation" on a gap's row or a run's page, and opens the set. `name` is for a new one. */
export async function addToEvaluation(
  page: Page,
  within: Locator | Page,
  name?: string,
): Promise<void> {
  await within.getByRole("button", { name: "Add to evaluation" }).click();
  const dialog = page.getByRole("dialog", { name: "Add to an evaluation set" });
  if (name) await dialog.getByLabel("Name").fill(name);
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await page.getByRole("button", { name: "Open set" }).click();
  await expect(page.getByRole("list", { name: "Cases" })).toBeVisible();
}

/** From a set's page or an evaluation's, to the end. `drafts` are names of workflows; with none it runs what is published. */
export async function runEvaluation(page: Page, drafts: string[] = []): Promise<void> {
  const from = page.url();
  await page.getByRole("button", { name: "Run evaluation" }).click();
  const dialog = page.getByRole("dialog", { name: "Run evaluation" });
  for (const name of drafts) await dialog.getByRole("checkbox", { name, exact: true }).check();
  await dialog.getByRole("button", { name: "Start" }).click();
  await page.waitForURL((url) => url.href !== from);
  await expect(page.getByRole("status").filter({ hasText: "Finished:" })).toBeVisible({
    timeout: 30_000,
  });
}

/** Since the last evaluation of what is published. */
export async function expectChanges(
  page: Page,
  { gained, lost }: { gained: number; lost: number },
): Promise<void> {
  const changes = page.getByRole("region", { name: "What changed" });
  await expect(changes.getByText(new RegExp(`^${gained} gained, ${lost} lost`))).toBeVisible();
}
