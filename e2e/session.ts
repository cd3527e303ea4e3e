import { expect, type Page } from "@playwright/test";

export const ACCOUNT = {
  name: "Admin",
  email: "admin@example.com",
  password: "a long enough password",
};

/** Makes the instance admin through the set-up page, and waits for the example's front door. */
export async function createFirstAccount(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.getByLabel("Name").fill(ACCOUNT.name);
  await page.getByLabel("Email").fill(ACCOUNT.email);
  await page.getByLabel("Password", { exact: true }).fill(ACCOUNT.password);
  await page.getByRole("button", { name: "Create account" }).click();
  await page.waitForURL(/\/projects\/[^/]+\/workflows\/[^/]+\/run$/);
}

/** Gives the page's browser a session of the account that `createFirstAccount` made. */
export async function signIn(page: Page, url: string): Promise<void> {
  const { origin } = new URL(url);
  const response = await page.request.post(`${origin}/api/auth/sign-in/email`, {
    headers: { origin },
    data: { email: ACCOUNT.email, password: ACCOUNT.password },
  });
  await expect(response).toBeOK();
}
