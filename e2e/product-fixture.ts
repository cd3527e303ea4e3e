import { test as base, type Cookie, expect } from "@playwright/test";
import { onConsoleError } from "./console-errors";
import { type Product, startProduct } from "./server";
import { createFirstAccount } from "./session";

export interface SharedProduct extends Product {
  /** The run page of the example's front door. */
  frontDoor: string;
  /** The instance admin's. A test that signs out must first sign in for a session of its own. */
  session: Cookie[];
}

/**
 * One server for all the tests of a worker, which take turns, with the browser signed in as its
 * admin. A test changes only projects that it made. A further worker fixture would cost a server.
 */
export const test = base.extend<{ consoleErrors: string[] }, { product: SharedProduct }>({
  product: [
    async ({ browser }, provide) => {
      const product = await startProduct({ SWITCHBOARD_MAX_UPLOAD_MB: "1" });
      const page = await browser.newPage();
      await createFirstAccount(page, product.url);
      const shared = { ...product, frontDoor: page.url(), session: await page.context().cookies() };
      await page.close();
      await provide(shared);
      await product.stop();
    },
    { scope: "worker", timeout: 90_000 },
  ],
  context: async ({ context, product }, provide) => {
    await context.addCookies(product.session);
    await provide(context);
  },
  // Asking for it fails the test on any error. A test that expects some takes them out.
  consoleErrors: async ({ page }, provide) => {
    const errors: string[] = [];
    onConsoleError(page, (text) => errors.push(text));
    await provide(errors);
    expect(errors).toEqual([]);
  },
});
