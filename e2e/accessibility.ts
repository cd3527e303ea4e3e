import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** The two themes differ in their colours alone. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

/** Runs axe on the page as it stands, in the light theme and in the dark one. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // The legacy mode spares a second tab for each run, and differs only for frames of other origins.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await (
      colorScheme === "dark" ? axe.withRules(COLOUR_RULES) : axe
    ).analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    expect(found, `axe, in the ${colorScheme} theme`).toEqual([]);
  }
}
