import { expect } from "@playwright/test";
import { compare, type Side, type Times } from "./figures";
import { COMMON_MESSAGE, RARE_RUNS, RARE_WORD, seedRuns } from "./many-runs";
import type { Site } from "./site";
import { timeOpening } from "./timing";

const ROWS = "table[aria-label=Runs] tbody tr";

const LISTS = [
  { name: "The run list", query: "", text: COMMON_MESSAGE, count: 50 },
  { name: "The list of a rare status", query: "?status=failed", text: RARE_WORD, count: RARE_RUNS },
  { name: "A search of the list", query: "?q=parcel", text: COMMON_MESSAGE, count: 50 },
];

async function load(site: Site): Promise<Times> {
  const times: Times = {};
  for (const { name, query, text, count } of LISTS) {
    await site.again(async (page) => {
      const rows = { selector: ROWS, text, count };
      times[name] = await timeOpening(page, `${site.home}/runs${query}`, [rows]);
      await expect(page.locator(ROWS)).toHaveCount(count);
    });
    const began = performance.now();
    await site.get(`/projects/${site.projectId}/executions${query}`);
    times[`${name}, its request alone`] = performance.now() - began;
  }
  return times;
}

async function sideOf(site: Site, count: number): Promise<Side> {
  await seedRuns(site, count);
  return { name: `${count.toLocaleString("en")} runs`, measure: () => load(site) };
}

/** Two databases, or a query that reads a whole table would slow both sides alike. */
export async function listRuns(small: Site, large: Site): Promise<void> {
  await compare(await sideOf(small, 100), await sideOf(large, 100_000));
}
