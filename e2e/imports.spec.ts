import { expect } from "@playwright/test";
import { ordersApi } from "@/test/orders-api";
import { closeServices, startService } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { test } from "./editor-fixture";

test.afterEach(closeServices);

test("an API becomes workflows, comes again with a change, and a curl command fills a node", async ({
  page,
  project,
}) => {
  const service = await startService();
  const dialog = page.getByRole("dialog");
  const rows = page.getByRole("list", { name: "Operations" }).getByRole("listitem");
  async function list(document: object) {
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await page.getByRole("radio", { name: "An OpenAPI document" }).click();
    const buffer = Buffer.from(JSON.stringify(document));
    await page
      .getByLabel("OpenAPI file")
      .setInputFiles({ name: "orders.json", mimeType: "text/plain", buffer });
    await page.getByLabel("Base URL").fill(service.url);
    await page.getByRole("button", { name: "List its operations" }).click();
  }

  await project.visit(page);
  await list(ordersApi());
  await expect(rows).toHaveText([/List orders.*New/, /Update order.*Needs approval/]);
  await expect(dialog).toContainText("TRACE /orders/{id}: The HTTP node cannot send");
  await page.getByRole("checkbox", { name: "List orders" }).check();
  await page.getByLabel("Publish them too").check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Import and publish 1 workflow" }).click();
  await expect(page.getByRole("row", { name: "List orders" })).toContainText("Published v1");

  const next = ordersApi();
  next.paths["/orders"].get.description = "Newest first.";
  await list(next);
  await expect(rows.first()).toContainText("+description: List orders. Newest first.");
  await page.getByRole("button", { name: "Import 1 workflow" }).click();

  await page.locator('.react-flow__node[data-id="call"]').click();
  await page.getByRole("button", { name: "Paste a curl command" }).click();
  await dialog.getByLabel("Command").fill(`curl ${service.url}/notes -u me:hush --json '{"a":1}'`);
  await page.getByRole("button", { name: "Fill the node" }).click();
  await expect(page.getByText("The authorization header was left out")).toBeVisible();
  const id = page.url().match(/workflows\/([\w-]+)/)![1];
  await expect
    .poll(() => project.config(id, "call"))
    .toMatchObject({ method: "POST", url: `${service.url}/notes`, body: { a: 1 } });
});
