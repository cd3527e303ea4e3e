import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { Api } from "@/test/api-client";
import { end, fields, line, start } from "@/test/documents";
import { samplePng } from "@/test/sample-files";
import { expectAccessible } from "./accessibility";
import { test } from "./product-fixture";

const SALES = "region;total\nNorth;1.200,50\nSouth;80,00\n";

test("files go into a run form, come out of the run, and are deleted", async ({
  page,
  product,
}) => {
  const project = await new Api((path, init) => fetch(product.url + path, init)).project();
  const schema = fields({ sheet: "file", photo: "image" });
  const workflow = await project.publish(
    line("Echo", [start(schema), end({ copy: "{{ input.sheet }}" })]),
  );
  await page.goto(`${product.url}/projects/${project.id}/workflows/${workflow.id}/run`);

  const photo = page.getByLabel("Photo", { exact: true });
  const choose = (name: string, bytes: Uint8Array) =>
    photo.setInputFiles({ name, mimeType: "image/png", buffer: Buffer.from(bytes) });
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByText("Photo is required.")).toBeVisible();
  await choose("huge.png", new Uint8Array(2 * 1024 * 1024));
  await expect(page.getByText("The file is larger than 1 MB")).toBeVisible();
  await choose("dot.png", samplePng());
  await expect(page.getByRole("button", { name: /^dot\.png/ }).locator("img")).toHaveJSProperty(
    "naturalWidth",
    8,
  );

  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], "sales.csv"));
    return transfer;
  }, SALES);
  await page.getByText("Choose a file").dispatchEvent("drop", { dataTransfer });
  await page.getByRole("button", { name: /^sales\.csv.*2 rows, 2 columns/ }).click();
  await expect(page.getByRole("dialog")).toContainText(/Semicolon.*North1200\.5/);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Run", exact: true }).click();
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download sales.csv" }).click();
  expect(await text(await (await saving).createReadStream())).toBe(SALES);

  await page.getByRole("link", { name: "Files", exact: true }).click();
  const rows = page.getByRole("list", { name: "Files" }).getByRole("listitem");
  await expect(rows).toHaveText([/sales\.csv/, /dot\.png/]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Delete sales.csv" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(rows).toHaveText([/dot\.png/]);
});
