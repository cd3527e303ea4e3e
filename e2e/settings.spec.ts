import { expect, type Page } from "@playwright/test";
import { Api } from "@/test/api-client";
import { http, line } from "@/test/documents";
import { closeServices, startService } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { test } from "./product-fixture";

const KEY = "key-kept-on-the-server";

test.afterAll(() => closeServices());

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const field = (page: Page, name: string) =>
  page.getByRole("dialog").getByLabel(name, { exact: true });

async function save(page: Page): Promise<void> {
  await page.getByRole("button", { name: /^Save/ }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function expectRefusal(page: Page, name: string, message: RegExp): Promise<void> {
  await page.getByRole("button", { name: /^Save/ }).click();
  await expect(field(page, name)).toHaveAccessibleDescription(message);
  await expect(field(page, name)).toBeFocused();
}

async function choose(page: Page, name: string, action: string): Promise<void> {
  await button(page, `Actions for ${name}`).click();
  await page.getByRole("menuitem", { name: action }).click();
}

test("a credential and variables made in the settings carry a call, and the secret is never shown", async ({
  page,
  product,
}) => {
  const service = await startService(({ headers }) => ({ body: { key: headers["x-api-key"] } }));
  const api = new Api((path, init) => fetch(product.url + path, init));
  const project = await api.project();
  await page.goto(`${product.url}/projects/${project.id}/settings`);
  const sections = page.getByRole("navigation", { name: "Settings" });

  await test.step("add a credential", async () => {
    await sections.getByRole("link", { name: "Credentials" }).click();
    await expect(page.getByText("No credentials yet")).toBeVisible();
    await button(page, "Add credential").click();
    await expectRefusal(page, "Name", /Name must not be empty/);
    await field(page, "Name").fill("Orders");
    await field(page, "Type").click();
    await page.getByRole("option", { name: "Header" }).click();
    await field(page, "Allowed origins").fill("https://*.example.com");
    await field(page, "Header name").fill("X-Api-Key");
    await field(page, "Header value").fill(KEY);
    await expectRefusal(page, "Allowed origins", /Line 1 must be an address/);
    await expect(field(page, "Allowed origins")).toHaveValue("https://*.example.com");
    await expectAccessible(page);
    await field(page, "Allowed origins").fill("https://api.example.com/v1/orders");
    await field(page, "Header value").press("Enter");
    await expect(page.getByRole("list", { name: "Credentials" })).toContainText(/example\.com$/);
  });

  await test.step("keep its secret through an edit, but not for a new origin", async () => {
    await choose(page, "Orders", "Edit");
    await field(page, "Name").fill("Shop");
    await save(page);
    await choose(page, "Shop", "Edit");
    await field(page, "Allowed origins").fill(service.url);
    await expect(page.getByText("The saved secret is not sent to a new address")).toBeVisible();
    await expectRefusal(page, "Header value", /Header value must be entered again/);
    await field(page, "Header value").fill(KEY);
    await save(page);
    await expectAccessible(page);
    expect(await (await page.request.get(page.url())).text()).not.toContain(KEY);
  });

  await test.step("add variables, as text and as JSON", async () => {
    await sections.getByRole("link", { name: "Variables" }).click();
    await expect(page.getByText("Variables are not for secrets")).toBeVisible();
    await button(page, "Add variable").click();
    await field(page, "Name").fill("shop");
    await field(page, "Value").fill(service.url);
    await save(page);
    await button(page, "Add variable").click();
    await field(page, "Name").fill("shop");
    await expectRefusal(page, "Name", /already has a variable/);
    await field(page, "Name").fill("paging");
    await page.getByRole("radio", { name: "JSON" }).click();
    await field(page, "Value").fill("{ size: 5 }");
    await expectRefusal(page, "Value", /Value is not valid JSON/);
    await expectAccessible(page);
    await field(page, "Value").fill('{ "size": 5 }');
    await save(page);
    await choose(page, "paging", "Edit");
    await expect(field(page, "Value")).toBeFocused();
    await field(page, "Value").fill('{ "size": 25 }');
    await save(page);
    await expectAccessible(page);
  });

  const config = { base_url: "{{ vars.shop }}", credential: "Shop" };
  const workflow = await project.publish(
    line("Orders", [http("call", "/orders?size={{ vars.paging.size }}", config)]),
  );
  expect((await api.run(workflow)).output.body).toEqual({ key: "[redacted]" });
  expect(service.requests).toMatchObject([
    { url: "/orders?size=25", headers: { "x-api-key": KEY } },
  ]);

  await test.step("delete them", async () => {
    await choose(page, "paging", "Delete");
    await button(page, "Delete variable").click();
    await expect(page.getByRole("alertdialog")).toContainText('is used by "Orders"');
    await button(page, "Delete anyway").click();
    await expect(page.getByRole("list", { name: "Variables" }).getByRole("listitem")).toHaveCount(
      1,
    );
    await sections.getByRole("link", { name: "Credentials" }).click();
    await choose(page, "Shop", "Delete");
    await button(page, "Delete credential").click();
    await button(page, "Delete anyway").click();
    await expect(page.getByText("No credentials yet")).toBeVisible();
  });
  expect(product.output()).not.toContain(KEY);
});
