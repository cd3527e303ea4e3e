import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { http, line, subWorkflow } from "@/test/documents";
import { expectAccessible } from "./accessibility";
import { Project, test } from "./editor-fixture";

test("a workflow and what it calls go to another project as a zip", async ({
  page,
  product,
  project,
}) => {
  const rates = await project.create(line("Rates", [], { description: "For 2027." }), {
    published: true,
  });
  await project.create(line("Trip", [subWorkflow(rates, { input: { message: "hi" } })]));
  await project.create(line("Unrelated"));
  await project.visit(page);
  await page.getByRole("button", { name: "Actions for Trip" }).click();
  await page.getByRole("menuitem", { name: "Export" }).click();
  await expect(page.getByRole("list", { name: "Files" })).toHaveText("rates.yamltrip.yaml");
  await expectAccessible(page);
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download 2 files" }).click();
  const buffer = await readFile(await (await downloading).path());
  expect(Object.keys(unzipSync(buffer))).toEqual(["rates.yaml", "trip.yaml"]);

  const other = new Project(product);
  other.id = (await other.api("POST", "/projects", { name: "Elsewhere" })).id;
  await other.create(line("Rates", [], { description: "For 2026." }));
  await other.visit(page);
  const zip = { name: "trip.zip", mimeType: "application/zip", buffer };
  const lookup = line("Lookup", [http("get", "https://crm.example", { credential: "CRM" })]);
  const utf16 = Buffer.from(`\uFEFF${JSON.stringify(lookup)}`, "utf16le");
  await page.getByRole("button", { name: "Import" }).click();
  const picker = page.getByLabel("Workflow files");
  await picker.setInputFiles([zip, { name: "lookup.json", mimeType: "text/plain", buffer: utf16 }]);
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("-description: For 2026.+description: For 2027.");
  await expect(dialog).toContainText("The credential CRM, used by lookup");
  await expect(page.getByLabel("Publish them too")).toBeDisabled();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Back" }).click();
  await picker.setInputFiles(zip);
  await page.getByLabel("Publish them too").check();
  await page.getByRole("button", { name: "Import and publish" }).click();
  await expect(page.getByRole("row", { name: "Trip" })).toContainText("Published v1");
});
