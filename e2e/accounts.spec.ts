import { expect } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { test as base } from "./product-fixture";
import { type Product, startProduct } from "./server";
import { ACCOUNT, createFirstAccount, signIn } from "./session";

const test = base.extend<{ unvisited: Product }>({
  unvisited: async ({ page }, provide) => {
    const product = await startProduct();
    await provide(product);
    await page.goto("about:blank");
    await product.stop();
  },
});

const byName = ({ url }: Product) => url.replace("127.0.0.1", "localhost");

test("the first visit makes the admin, who can sign out and in again by keyboard", async ({
  page,
  unvisited: product,
}) => {
  await page.goto(product.url);
  await expect(page.getByRole("heading", { name: "Welcome to Switchboard" })).toBeVisible();
  await page.getByLabel("Password", { exact: true }).fill("short");
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByText("Name must not be empty.")).toBeVisible();
  await expect(page.getByText("Password must be at least 8 characters long.")).toBeVisible();
  await expectAccessible(page);

  await createFirstAccount(page, product.url);
  const frontDoor = page.url();
  await expect(page.getByRole("button", { name: "Project: Help desk" })).toBeVisible();

  await page.getByRole("button", { name: "Account" }).press("Enter");
  await page.getByRole("menuitem", { name: "Sign out" }).press("Enter");
  await expect(page).toHaveURL(/\/sign-in/);
  for (const address of [`${product.url}/setup`, frontDoor]) {
    await page.goto(address);
    await expect(page).toHaveURL(/\/sign-in/);
  }

  await expect(page.getByRole("button", { name: "Sign in" })).toBeEnabled();
  await page.keyboard.type(ACCOUNT.email);
  await page.keyboard.press("Tab");
  await page.keyboard.type("not the password\n");
  await expect(page.getByText("That email and password do not match")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type(`${ACCOUNT.password}\n`);
  await expect(page.getByRole("button", { name: "Project: Help desk" })).toBeVisible();
  await expect(page).toHaveURL(frontDoor);
});

test("behind a proxy, the first visit needs the link that was printed", async ({
  page,
  unvisited: product,
}) => {
  await page.setExtraHTTPHeaders({ "x-forwarded-for": "192.0.2.7" });
  await page.goto(product.url);
  await expect(page.getByRole("heading", { name: "Open the set-up link" })).toBeVisible();
  await expect(page.getByLabel("Email")).toHaveCount(0);
  await expectAccessible(page);

  await page.goto(`${product.url}/setup?token=wrong`);
  await expect(page.getByRole("heading", { name: "That set-up link is not right" })).toBeVisible();

  await createFirstAccount(page, product.output().match(/http\S+\/setup\?token=\w+/)![0]);
});

test("two instances on one machine keep their own sessions", async ({ page, product }) => {
  const other = await startProduct({
    SWITCHBOARD_SECRET: "the secret of the other instance, 32+ long",
  });
  try {
    await signIn(page, byName(product));
    await createFirstAccount(page, byName(other));
    await page.goto(`${byName(product)}/projects`);
    await expect(page.getByRole("heading", { name: "Projects" })).toBeVisible();
  } finally {
    await other.stop();
  }
});

test("the theme follows the system until one is chosen, which the server then draws", async ({
  page,
  product,
}) => {
  await signIn(page, byName(product));
  await page.goto(byName(product) + new URL(product.frontDoor).pathname);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  const dark = await background();
  expect(dark).not.toBe(light);

  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitemradio", { name: "Light" }).click();
  expect(await background()).toBe(light);

  const reloaded = await page.reload();
  expect(await reloaded!.text()).toContain('data-theme="light"');
  expect(await background()).toBe(light);
});
