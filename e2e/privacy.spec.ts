import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { line, subWorkflow } from "@/test/documents";
import { expectAccessible } from "./accessibility";
import { test } from "./editor-fixture";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("a builder debugs without the values, and an admin exports and erases the person", async ({
  page,
  browser,
  project,
}) => {
  const published = { published: true };
  const check = { id: "check", type: "code", config: { code: "throw new Error(input.message)" } };
  const leave = await project.create(line("Sick leave", [check]), published);
  const passOn = { input: { message: "{{ input.message }}" } };
  const door = await project.create(line("Door", [subWorkflow(leave, passOn)]), published);
  const run = (message: string, user_id?: string) =>
    project.api("POST", `/workflows/${door}/executions`, {
      input: { message },
      user_id,
      wait: true,
    });
  const anns = await run("I have shingles", "ann");
  const nobodys = await run("Order 7 is late");

  await test.step("a builder sees where it failed, and not what was said", async () => {
    const { url } = await project.api("POST", `/projects/${project.id}/invitations`, {
      role: "builder",
    });
    const builder = await browser.newPage();
    await builder.goto(url);
    await builder.getByLabel("Name").fill("Bea");
    await builder.getByLabel("Email").fill(`bea-${project.id}@example.com`);
    await builder.getByLabel("Password", { exact: true }).fill("another long password");
    await press(builder, "Create account and join");
    await builder.waitForURL(/\/projects\//);
    await project.visit(builder, "/runs");
    const rows = builder.getByRole("table", { name: "Runs" }).locator("tbody tr");
    await expect(rows).toHaveText([/Order 7 is late/, /withheld/]);
    await project.visit(builder, `/runs/${anns.id}`);
    const details = builder.getByRole("region", { name: "Details" });
    await expect(details).toContainText("The code failed on line 1");
    await expect(details).toContainText("Values are withheld");
    expect(await builder.content()).not.toContain("shingles");
    await builder.close();
  });

  await test.step("an admin exports and erases her", async () => {
    await project.visit(page, "/settings/privacy");
    await page.getByLabel("Find a person").fill("a");
    await page.getByRole("button", { name: "ann External user" }).click();
    const runs = page.getByRole("definition").first();
    await expect(runs).toHaveText("1");
    await expectAccessible(page);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Export" }).click(),
    ]);
    expect(JSON.parse(await readFile(await download.path(), "utf8")).executions).toHaveLength(2);
    await press(page, "Erase");
    await press(page, "Erase data");
    await expect(runs).toHaveText("0");
  });

  await test.step("and sets a retention, and deletes a run", async () => {
    await page.getByRole("combobox", { name: "Set a workflow’s retention" }).click();
    await page.getByRole("option", { name: "Sick leave" }).click();
    await page.getByLabel("Days").fill("a week");
    await press(page, "Save");
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Days");
    await page.getByLabel("Days").fill("7");
    await press(page, "Save");
    await expect(page.getByRole("region", { name: "Retention" })).toContainText("Sick leave7 days");
    await project.visit(page, `/runs/${nobodys.id}`);
    await press(page, "Delete run");
    await page.getByRole("alertdialog").getByRole("button", { name: "Delete run" }).click();
    await page.waitForURL(/\/runs$/);
    expect((await project.api("GET", `/projects/${project.id}/executions`)).data).toEqual([]);
  });
});
