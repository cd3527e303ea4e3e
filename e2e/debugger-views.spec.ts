import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { line } from "@/test/documents";
import { type Script, startModelServer } from "@/test/model-server";
import { decision } from "@/test/teams";
import { closeServices, startService } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { createProject, delegate } from "./debugger-project";
import { answerOrders, longTeam, publishOrders } from "./debugger-views-project";
import { test } from "./product-fixture";

test.afterAll(closeServices);

const row = (page: Page, name: string) => page.getByRole("treeitem", { name });
const selected = (page: Page) => page.getByRole("treeitem", { selected: true });
const details = (page: Page) => page.getByRole("region", { name: "Details" });
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });

test("a failure in a grandchild is found in the tree and on the canvas", async ({
  page,
  product,
  consoleErrors: _watched,
}) => {
  const service = await startService(answerOrders);
  const project = await createProject(product, service.url);
  const { orders, price } = await publishOrders(project, service.url);
  await page.goto((await project.run(orders)).url);
  await expect(selected(page)).toContainText("look-up");
  await expect(details(page).getByRole("alert")).toContainText("No such article");
  await expect(page.getByRole("link", { name: "Edit node" })).toHaveAttribute(
    "href",
    new RegExp(`${price}\\?node=look-up`),
  );

  await button(page, "Only failures").click();
  await expect(page.getByRole("treeitem")).toContainText([
    "Orders",
    "stock",
    "Try 1",
    "sub",
    "Batch",
    "each",
    "child runs",
    "Price",
    "look-up",
  ]);
  await expect(page.getByRole("treeitem")).toHaveCount(9);
  await expectAccessible(page);
  await button(page, "Only failures").click();

  await page.getByRole("radio", { name: "Canvas" }).click();
  await expect(button(page, /look-up Failed/)).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("navigation", { name: "Run on the canvas" }).getByText("Orders").click();
  await page.getByRole("separator", { name: "Width of the trace" }).hover();
  await page.mouse.down();
  await page.mouse.move(896, 400);
  await page.mouse.up();
  await expect(button(page, /sub Failed/)).toHaveAttribute("aria-pressed", "true");
  await button(page, /^catalogue Succeeded \d/).click();
  await expect(details(page).getByRole("link", { name: /catalogue.zip/ })).toBeVisible();

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy a link to the selection").click();
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(button(page, /^catalogue Succeeded \d/)).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("separator")).toHaveAttribute("aria-valuenow", "70");
  await expectAccessible(page);
});

test("a wrong figure is traced to its child, and long runs and values open in parts", async ({
  page,
  product,
  consoleErrors: _watched,
}) => {
  let script: Script = delegate;
  const model = await startModelServer((request) => script(request));
  try {
    const project = await createProject(product, model.url);
    await page.goto((await project.run(project.desk)).url);
    await expect(row(page, "Receptionist")).toContainText(/2\.2K.*\$0\.006/);
    await expect(page.getByRole("tab", { name: "Capabilities" })).toBeVisible();
    await button(page, "Unfold all").click();
    await expect(row(page, "Count days")).toBeVisible();
    await button(page, "Fold all").last().click();
    await expect(page.getByRole("treeitem")).toHaveCount(4);

    await page.keyboard.press("/");
    await page.keyboard.type("euros");
    await expect(row(page, "Find rate")).toBeVisible();
    await expect(row(page, "Leave")).toHaveCount(0);
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    await expect(selected(page)).toContainText("Find rate");
    await page.keyboard.press("Escape");
    await expect(row(page, "Leave")).toBeVisible();
    await expect(page.getByRole("group", { name: "Output" })).toContainText("euros: 62");

    let made = 0;
    script = () => decision(++made <= 70 ? "worker" : "__done__", `Task ${made}`);
    await page.goto((await project.run(await project.publish(longTeam(70)))).url);
    await expect(page.getByText("73 steps")).toBeVisible();
    await button(page, "Last page").click();
    await button(page, "Show step of decision 70").click();
    await expect(selected(page)).toBeInViewport();
    await expect(page.getByRole("group", { name: "Output" })).toContainText("Task 70");

    const input = { message: "", list: Array.from({ length: 100_000 }, (_, index) => index) };
    await page.goto((await project.run(await project.publish(line("Huge")), "", { input })).url);
    const value = page.getByRole("group", { name: "Input" });
    for (const name of ["90,000 … 99,999", "99,900 … 99,999"])
      await value.getByRole("button", { name }).last().click();
    await expect(value).toContainText("99999: 99999");
    const saved = page.waitForEvent("download");
    await value.getByRole("button", { name: "Download JSON" }).click();
    expect(JSON.parse(await readFile(await (await saved).path(), "utf8"))).toEqual(input);
  } finally {
    await model.close();
  }
});
