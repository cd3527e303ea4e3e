import { expect, type Page } from "@playwright/test";
import { condition, end, fields, graph, http, set, start } from "@/test/documents";
import { expectAccessible } from "./accessibility";
import { chain, test } from "./editor-fixture";
import { canvasNode, expectSaved, panel } from "./editor-steps";

const comeBack = (page: Page) =>
  page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

test("readers follow a renamed field, a taken name changes nothing, and a rule takes its field's type", async ({
  page,
  project,
}) => {
  const nodes = [
    start(fields({ city: "string", "coupon?": "string" })),
    http("http", "https://example.com/{{ input.coupon }}"),
    condition("check", "", "eq", ""),
    end(),
  ];
  const id = await project.edit(page, graph("Price", nodes, ["start > http > check:yes > end"]));
  const url = async () => (await project.config(id, "http")).url;
  await canvasNode(page, "start").click();
  const name = panel(page).getByLabel("Name of field 2");
  await name.selectText();
  await name.pressSequentially("voucher");
  await name.blur();
  await expect.poll(url).toContain("input.voucher }}");

  await name.selectText();
  await name.pressSequentially("city");
  await expect(panel(page).getByText("That name is taken.")).toBeVisible();
  await name.blur();
  await expect(name).toHaveValue("voucher");
  await expectSaved(page);
  expect(await url()).toContain("input.voucher }}");

  await canvasNode(page, "check").click();
  await panel(page).getByLabel("Value to test").pressSequentially("http.stat");
  await page.getByRole("option", { name: /http\.status/ }).click();
  const rule = async () => (await project.config(id, "check")).cases[0].rules[0];
  await expect.poll(rule).toEqual({ left: "http.status", op: "eq", right: 0 });
});

test("half-typed JSON stays with its node, through another node and a reload", async ({
  page,
  project,
}) => {
  const id = await project.edit(page, chain("Unfinished", set("rate", { a: 1 })));
  const json = panel(page).getByLabel("Config as JSON");
  const typed = '{ "values": { "a": 1 "b": 2 } }';
  await canvasNode(page, "rate").click();
  await panel(page).getByRole("radio", { name: "JSON" }).click();
  await json.fill(typed);
  await canvasNode(page, "start").click();
  await expect(page.getByRole("status", { name: "Saving" })).toHaveText("Unfinished text");
  await page.reload();
  await canvasNode(page, "rate").click();
  await expect(json).toHaveValue(typed);
  await expectAccessible(page);
  await json.fill(typed.replace("1", "1,"));
  await expect.poll(() => project.config(id, "rate")).toEqual({ values: { a: 1, b: 2 } });
  await expectSaved(page);
});

test("the draft's text outlasts a save from elsewhere, and the draft outlasts its deletion", async ({
  page,
  project,
}) => {
  const id = await project.edit(page, chain("Shared"));
  await panel(page).getByRole("button", { name: "JSON" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("radio", { name: "YAML" }).click();
  const text = dialog.getByRole("textbox", { name: "Document" });
  await text.press("ControlOrMeta+Home");
  await page.keyboard.insertText("description: Mine\n");
  const { revision, draft } = await project.workflow(id);
  await project.api("PUT", `/workflows/${id}`, { revision, draft: { ...draft, name: "Theirs" } });
  await comeBack(page);
  await expect(dialog.getByRole("button", { name: "Discard my text" })).toBeVisible();
  await expect(text).toContainText("description: Mine");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect.poll(() => project.draft(id)).toMatchObject({ name: "Theirs", description: "Mine" });

  await project.api("DELETE", `/workflows/${id}`);
  await panel(page).getByLabel("Description").fill("Typed too late");
  await page.getByRole("button", { name: "Save a copy" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Theirs (copy)");
  await expect(panel(page).getByLabel("Description")).toHaveValue("Typed too late");
  project.consoleErrors = project.consoleErrors.filter((it) => !it.includes("404"));
});
