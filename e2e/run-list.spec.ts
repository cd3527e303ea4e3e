import { expect } from "@playwright/test";
import { type ModelServer, startModelServer } from "@/test/model-server";
import { expectAccessible } from "./accessibility";
import { createProject, delegate, TRIAGE } from "./debugger-project";
import { test } from "./product-fixture";

let model: ModelServer;

test.use({ timezoneId: "Asia/Kolkata" });

test.beforeAll(async () => {
  model = await startModelServer(delegate);
});

test.afterAll(() => model.close());

test("the overview leads to the run list, which is filtered and searched", async ({
  page,
  product,
  consoleErrors: errors,
}) => {
  const rows = page.getByRole("table", { name: "Runs" }).locator("tbody tr");
  const search = page.getByRole("searchbox", { name: "Search runs" });
  const button = (name: string) => page.getByRole("button", { name });

  const project = await createProject(product, model.url);
  const triage = await project.publish(TRIAGE);
  await project.run(project.desk);
  await project.run(triage, "urgent: 100% down", { user_id: "ann" });
  const tokyo = await project.run(triage, "東京 office", { user_id: "bob" });

  await test.step("the overview counts them, and its charts work by keyboard", async () => {
    await page.goto(`${product.url}/projects/${project.id}/overview`);
    await expect(page.getByRole("list", { name: "Totals" }).getByRole("link")).toHaveText([
      /^Runs3/,
      /^Failures133.3%/,
      /^Median latency\d/,
      /^Cost\$0.006/,
      /^Tokens2.2K/,
    ]);
    await expectAccessible(page);
    const failures = page.getByRole("toolbar", { name: "Failures by day" });
    await page.getByRole("link", { name: /^Not helpful/ }).focus();
    for (const key of ["Tab", "Tab", "Home", "ArrowRight"]) await page.keyboard.press(key);
    await expect(failures.getByRole("link").nth(1)).toBeFocused();
    await expect(failures).toContainText("Failed or timed out0");
    await failures.getByRole("link", { name: /out 1$/ }).click();
    await expect(rows).toHaveText([/Failed.*Triage/]);
    await expect(button("Time:")).toHaveText(/00:00.*00:00/);
  });

  await test.step("a capability leads to the calls that one workflow made", async () => {
    await page.goBack();
    await page.getByRole("combobox", { name: "Workflow" }).click();
    await page.getByRole("option", { name: "Desk" }).click();
    await expect(page.getByText("No run failed or timed out.")).toBeVisible();
    await page.getByRole("link", { name: "Rates" }).click();
    await expect(rows).toHaveText([/Rates.*Agent call/]);
    await expect(button("Called by Desk")).toBeVisible();
    await button("Clear filters").click();
    await expect(rows).toHaveCount(3);
  });

  await test.step("by user and by time, kept in the address", async () => {
    await button("User: Any user").click();
    await page.keyboard.type("bo");
    await expect(page.getByRole("option")).toHaveText([/bob/]);
    await page.keyboard.press("Enter");
    await button("Time: Any time").click();
    await page.getByLabel("Until").fill("2020-01-01T12:00");
    await expectAccessible(page);
    await button("Apply range").click();
    await expect(page.getByText("No runs match these filters")).toBeVisible();
    expect(new URL(page.url()).searchParams.get("to")).toBe("2020-01-01T06:30:00.000Z");
    await button("Time: Before").click();
    await button("Last hour").click();
    await page.reload();
    await expect(rows).toHaveText([/東京.*bob/]);
    await project.run(triage, "One more", { user_id: "bob" });
    await expect(rows).toHaveCount(2);
    await button("Clear filters").click();
  });

  await test.step("by text, without the pointer", async () => {
    await page.keyboard.type("/%");
    await expect(rows).toHaveText([/100% down/]);
    await page.goBack();
    await expect(search).toHaveValue("");
    await expect(rows).toHaveCount(4);
    for (const key of ["ArrowDown", "j", "j", "k", "Enter"]) await page.keyboard.press(key);
    await page.waitForURL((url) => url.href.startsWith(tokyo.url));
  });
  expect(errors).toEqual([]);
});
