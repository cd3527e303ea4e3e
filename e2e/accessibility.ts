import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";

declare const axe: typeof Axe;

const SOURCE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** The two themes differ in their colours alone. */
const RULES: Record<"dark" | "light", Axe.RunOptions> = {
  dark: { runOnly: ["color-contrast", "link-in-text-block"] },
  // By default axe also fetches and parses the style sheets, which no enabled rule reads.
  light: { preload: { assets: ["media"] } },
};

/** Runs axe on the page as it stands, in the light theme and in the dark one. */
export async function expectAccessible(page: Page): Promise<void> {
  // After a link is followed, Next shows the title up to a few frames later than the content.
  await expect(page).toHaveTitle(/./);
  if (await page.evaluate(() => typeof axe === "undefined")) await page.evaluate(`${SOURCE};0`);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const found = await page.evaluate(async (rules) => {
      const { violations } = await axe.run({ ...rules, resultTypes: ["violations"] });
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    }, RULES[colorScheme]);
    expect(found, `axe, in the ${colorScheme} theme`).toEqual([]);
  }
}
