import type { BrowserContext } from "@playwright/test";

/**
 * Leaves nothing of a journey in the context but the browser's caches. One idle tab stays, since the
 * renderer would end with its last tab, and with it the scripts that it has compiled.
 */
export async function resetContext(context: BrowserContext, productUrl: string): Promise<void> {
  const used = context.pages();
  const idle = await context.newPage();
  await Promise.all(used.map((page) => page.close()));
  await Promise.all([context.setOffline(false), context.clearPermissions()]);
  await idle.goto(`${productUrl}/logo.svg`);
  await idle.evaluate(() => localStorage.clear());
  await context.clearCookies();
}
