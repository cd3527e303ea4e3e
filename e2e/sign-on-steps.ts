import type { Page } from "@playwright/test";

/** From our sign-in page or an invitation, through the page of `test/oidc-provider.ts`. */
export async function signOnAs(page: Page, login: string): Promise<void> {
  await page.getByRole("link", { name: /^Continue with/ }).click();
  await page.getByLabel("User name").fill(login);
  await page.getByRole("button", { name: "Log in" }).click();
}
