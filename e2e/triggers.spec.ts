import { expect } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { chain, test } from "./editor-fixture";
import { choose, expectSaved, panel } from "./editor-steps";

test("a webhook and a schedule are added, published, called and switched off", async ({
  page,
  project,
}) => {
  const id = await project.edit(page, chain("Digest"), { published: true });
  const dialog = page.getByRole("dialog");
  const add = async (type: string) => {
    await panel(page).getByRole("button", { name: "Add a trigger" }).click();
    await page.getByRole("menuitem", { name: type }).click();
  };

  await add("Webhook");
  await dialog.getByRole("button", { name: "Add trigger" }).click();
  await add("Schedule");
  await dialog.getByLabel("Cron expression").fill("0 0 30 2 *");
  await dialog.getByRole("button", { name: "Add trigger" }).click();
  await expect(dialog).toContainText("never fires");
  await choose(page, dialog.getByRole("combobox", { name: "When" }), "Weekdays at 09:00");
  await dialog.getByRole("button", { name: "Time zone" }).click();
  await page.getByPlaceholder("Find a time zone").fill("tokyo");
  await page.getByRole("option", { name: "Asia/Tokyo" }).click();
  await dialog.getByRole("textbox", { name: "Message" }).fill("Good morning");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Add trigger" }).click();
  await expectSaved(page);
  expect((await project.draft(id)).triggers[1]).toMatchObject({
    cron: "0 9 * * 1-5",
    timezone: "Asia/Tokyo",
    input: { message: "Good morning" },
  });

  const webhook = panel(page).getByRole("listitem", { name: "webhook" });
  await expect(webhook).toContainText("Draft only");
  await page.getByRole("button", { name: "Publish", exact: true }).click();
  await expect(dialog).toContainText("Added the schedule “schedule”");
  await dialog.getByRole("button", { name: /^Publish/ }).click();
  await expect(panel(page).getByRole("list", { name: "Next firings" })).toContainText("09:00");

  const address = await webhook.getByRole("textbox", { name: "Address" }).inputValue();
  const call = async () =>
    (await fetch(address, { method: "POST", body: '{"message":"hi"}' })).status;
  expect(await call()).toBe(202);
  await webhook.getByRole("switch").click();
  await expect(webhook.getByText("Off", { exact: true })).toBeVisible();
  await expect(webhook).toContainText("Last run");
  expect(await call()).toBe(409);
  await expectAccessible(page);
});
