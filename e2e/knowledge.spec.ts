import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Api } from "@/test/api-client";
import { line, superAgent } from "@/test/documents";
import { expectAccessible } from "./accessibility";
import { test } from "./product-fixture";

const LEAVE = `# Annual leave
You have 28 days.
# Carrying over
You can carry 5 days of unused leave into the next year.
# Sickness
Call before ten.`;

test("documents are added, searched, cited in chat and shown in the Debugger", async ({
  page,
  product,
}, info) => {
  const api = new Api((path, init) => fetch(product.url + path, init));
  const project = await api.project();
  await api.ok("POST", `/projects/${project.id}/llm-configs`, { name: "Planner", api: "offline" });
  const door = await project.publish(line("Door", [superAgent()]));
  const home = `${product.url}/projects/${project.id}`;
  const dialog = page.getByRole("dialog");

  await page.goto(`${home}/knowledge`);
  await page.getByRole("button", { name: "Add collection" }).click();
  await dialog.getByLabel("Name").fill("Handbook");
  await dialog.getByRole("button", { name: "Save collection" }).click();
  await page.getByRole("link", { name: "Handbook" }).click();
  await expect(page.getByText("No documents yet")).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "leave.md"));
    transfer.items.add(new File(["%PDF-1.4 nothing"], "broken.pdf"));
    return transfer;
  }, LEAVE);
  await page.getByText("Drop files or a folder here").dispatchEvent("drop", { dataTransfer });
  await page.getByLabel("Keep them to groups").fill("hr");
  const bands = {
    name: "bands.md",
    mimeType: "text/markdown",
    buffer: Buffer.from("Paid leave by band."),
  };
  await page.getByLabel("Files", { exact: true }).setInputFiles(bands);
  const rows = page.getByRole("list", { name: "Documents" }).getByRole("listitem");
  await expect(rows).toHaveText([
    /bands.*hr.*Ready/,
    /broken.*corrupt.*Failed/,
    /leave.*3 passages.*Ready/,
  ]);

  const hits = page.getByRole("list", { name: "Hits" }).getByRole("listitem");
  await page.getByRole("textbox", { name: "Try a search" }).fill("band");
  await page.getByRole("button", { name: "Search", exact: true }).click();
  await expect(page.getByText("No passage was found.")).toBeVisible();
  await page.getByLabel("As somebody in").fill("hr");
  await page.keyboard.press("Enter");
  await expect(hits).toHaveText([/bands\.md/]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Actions for broken.pdf" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete document" }).click();
  await expect(rows).toHaveCount(2);

  // Only a drag from outside the page carries folders.
  const browser = await page.context().newCDPSession(page);
  for (const name of ["it", "sales"]) {
    const folder = info.outputPath(name);
    mkdirSync(`${folder}/more`, { recursive: true });
    for (const file of ["more/rules.md", ".hidden"]) writeFileSync(`${folder}/${file}`, name);
    const zone = page.getByText("Drop files or a folder here");
    await zone.scrollIntoViewIfNeeded();
    const { x, y } = (await zone.boundingBox())!;
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await browser.send("Input.dispatchDragEvent", { type, x: x + 5, y: y + 5, data });
    await expect(rows.filter({ hasText: `${name}/more/rules.md` })).toContainText("Ready");
  }
  await expect(rows).toHaveCount(4);

  await page.goto(`${home}/chat`);
  await page
    .getByRole("textbox", { name: "Message" })
    .fill("Can I carry unused leave into next year?");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Source 1: leave.md" }).click();
  await expect(dialog.locator("mark")).toHaveText(/^You can carry 5 days/);
  await expect(dialog).toContainText("Call before ten.");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Open in Debugger" }).click();
  await page
    .getByRole("treeitem", { name: /^agent/i })
    .first()
    .click();
  await page.getByRole("tab", { name: /Knowledge/ }).click();
  await expect(hits.first()).toContainText(/leave\.md.*Score \d.*Carrying over/);

  await page.goto(`${home}/workflows/${door.id}?node=agent`);
  await page.getByRole("switch", { name: "Search Handbook" }).click();
  const disabled = async () =>
    (await api.ok("GET", `/workflows/${door.id}`)).draft.nodes[1].config.disabled_collection_ids;
  await expect.poll(disabled).toHaveLength(1);
});
