import { expect } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { chain, test } from "./editor-fixture";

test("a published workflow shows how to call it, in the editor and on its run page", async ({
  page,
  project,
  product,
}) => {
  const id = await project.edit(page, chain("Desk"), { published: true });
  const dialog = page.getByRole("dialog", { name: "Use this workflow" });
  await page.getByRole("button", { name: "Use this" }).click();
  await expect(dialog.getByRole("tabpanel")).toContainText(
    `curl ${product.url}/api/v1/workflows/${id}/executions`,
  );
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Run page" }).click();
  await expect(page.getByRole("link", { name: "Open in Chat" })).toBeVisible();
  await page.getByRole("button", { name: "Use this" }).click();
  await dialog.getByRole("tab", { name: "MCP" }).click();
  await expect(dialog.getByRole("tabpanel")).toContainText("the tool uc_desk");
  await expectAccessible(page);
  await dialog.getByRole("link", { name: "Settings → Keys" }).click();
  await expect(page).toHaveURL(/settings\/keys$/);
});
