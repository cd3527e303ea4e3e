import { test as base, type BrowserContext, type Cookie, expect } from "@playwright/test";
import { onConsoleError } from "./console-errors";
import { type Product, startProduct } from "./server";
import { createFirstAccount } from "./session";
import { resetContext } from "./shared-context";

export interface SharedProduct extends Product {
  /** The run page of the example's front door. */
  frontDoor: string;
  /** The instance admin's. A test that signs out must first sign in for a session of its own. */
  session: Cookie[];
}

interface WorkerFixtures {
  sharedContext: BrowserContext;
  product: SharedProduct;
}

/**
 * One server and one browser context for all the tests of a worker, which take turns, signed in as
 * its admin. A test changes only projects that it made. A worker fixture that only some files have
 * would cost a server.
 */
export const test = base.extend<{ consoleErrors: string[] }, WorkerFixtures>({
  sharedContext: [
    async ({ browser }, provide) => {
      // Options that are not named here would be taken from whichever test comes first.
      const options = { timezoneId: undefined, permissions: undefined };
      const context = await browser.newContext(options);
      await provide(context);
      await context.close();
    },
    { scope: "worker" },
  ],
  product: [
    async ({ sharedContext }, provide) => {
      const product = await startProduct({ SWITCHBOARD_MAX_UPLOAD_MB: "1" });
      const page = await sharedContext.newPage();
      await createFirstAccount(page, product.url);
      const shared = { ...product, frontDoor: page.url(), session: await sharedContext.cookies() };
      await resetContext(sharedContext, product.url);
      await provide(shared);
      await product.stop();
    },
    { scope: "worker", timeout: 90_000 },
  ],
  context: async (
    { browser, sharedContext, product, timezoneId, permissions, actionTimeout },
    provide,
    info,
  ) => {
    // A context's time zone cannot be changed.
    const context = timezoneId ? await browser.newContext() : sharedContext;
    context.setDefaultTimeout(actionTimeout);
    await context.addCookies(product.session);
    if (permissions) await context.grantPermissions(permissions);
    await provide(context);
    // A failure ends the worker, and its report wants the page as it is.
    if (info.status !== info.expectedStatus) return;
    await (context === sharedContext ? resetContext(context, product.url) : context.close());
  },
  page: async ({ context }, provide) => {
    const [idle] = context.pages();
    const page = await context.newPage();
    await idle?.close();
    await provide(page);
  },
  // Asking for it fails the test on any error. A test that expects some takes them out.
  consoleErrors: async ({ page }, provide) => {
    const errors: string[] = [];
    onConsoleError(page, (text) => errors.push(text));
    await provide(errors);
    expect(errors).toEqual([]);
  },
});
