import type { Page } from "@playwright/test";

/** Reports each uncaught exception of the page, and each error that it or the browser logs. */
export function onConsoleError(page: Page, report: (text: string) => void): void {
  page.on("pageerror", (error) => report(error.message));
  page.on("console", (entry) => entry.type() === "error" && report(entry.text()));
}
