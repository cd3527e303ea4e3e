import { expect, type Page } from "@playwright/test";
import type { ExecutionDetail } from "@/lib/core/execution-views";
import { publish } from "../workloads";
import { compare, type Side, type Times } from "./figures";
import { grid } from "./grid";
import { LONGEST_WORKFLOW, type Site } from "./site";
import { timeOpening } from "./timing";

const MESSAGE = "Passed all the way along";

async function open(page: Page, url: string, steps: number): Promise<Times> {
  const time = await timeOpening(page, url, [
    // The tree is busy until the whole trace has arrived.
    { selector: "[role=tree]:not([aria-busy=true]) [role=treeitem]", count: 10 },
    { selector: "[aria-label=Details]", text: MESSAGE },
  ]);
  await page.getByRole("treeitem").first().click();
  await page.keyboard.press("End");
  await expect(page.getByRole("treeitem", { name: `s${steps - 2}` })).toBeInViewport();
  return { "Opening a run": time };
}

async function sideOf(site: Site, steps: number): Promise<Side> {
  const workflowId = await publish(site.post, site.projectId, grid(steps));
  const request = { input: { message: MESSAGE }, wait: true };
  const { id } = await site.post(`/workflows/${workflowId}/executions`, request);
  const run = await site.get<ExecutionDetail>(`/executions/${id}`);
  expect([run.status, run.steps.length]).toEqual(["succeeded", steps]);
  return {
    name: `${steps.toLocaleString("en")} steps`,
    measure: () => site.again((page) => open(page, `${site.home}/runs/${id}`, steps)),
  };
}

export async function openRun(site: Site): Promise<void> {
  await compare(await sideOf(site, 10), await sideOf(site, LONGEST_WORKFLOW));
}
