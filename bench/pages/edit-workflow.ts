import { setTimeout as sleep } from "node:timers/promises";
import { expect, type Page } from "@playwright/test";
import { percentile } from "@/bench/percentile";
import { canvasNode, expectSaved, panel } from "@/e2e/editor-steps";
import { compare, type Side, type Times } from "./figures";
import { createGrid, drawn, zoomToFit } from "./grid";
import type { Site } from "./site";
import { framesDuring, keyDelaysDuring, shownAt, timeOpening } from "./timing";

const NODE = "s1";
const MOVES = 80;
const TEXT = "the quick brown fox jumps";
const BETWEEN_KEYS_MS = 60;

/** Drags the node down and to the right, and gives the 95th percentile of the frames. */
async function drag(page: Page): Promise<number> {
  const node = canvasNode(page, NODE);
  await node.click();
  await expect(panel(page).getByLabel("Value of asked")).toBeVisible();
  const before = await node.boundingBox();
  if (!before) throw new Error("The node to drag is out of view.");
  const [x, y] = [before.x + before.width / 2, before.y + before.height / 2];
  await page.mouse.move(x, y);
  const frames = await framesDuring(page, async () => {
    await page.mouse.down();
    for (let move = 1; move <= MOVES; move++) await page.mouse.move(x + move, y + move * 2);
    await page.mouse.up();
  });
  expect((await node.boundingBox())?.y).toBeGreaterThan(before.y + MOVES);
  await expectSaved(page);
  return percentile(frames, 0.95);
}

/** Types into a value of the selected node, and gives the median delay. */
async function type(page: Page): Promise<number> {
  await panel(page).getByLabel("Value of asked").click();
  await page.keyboard.press("ControlOrMeta+a");
  const delays = await keyDelaysDuring(page, async () => {
    for (const key of TEXT) {
      await page.keyboard.press(key);
      await sleep(BETWEEN_KEYS_MS);
    }
  });
  expect(delays).toHaveLength(TEXT.length);
  await expectSaved(page);
  return percentile(delays, 0.5);
}

async function edit(site: Site, page: Page, size: number): Promise<Times> {
  const { id, url } = await createGrid(site, size);
  await timeOpening(page, url, drawn("react-flow", 2));
  const close = await drag(page);
  const key = await type(page);
  expect(JSON.stringify(await site.get(`/workflows/${id}`))).toContain(`"asked":"${TEXT}"`);
  await zoomToFit(page);
  await shownAt(page, drawn("react-flow", size));
  return {
    "Dragging a node, 95th-percentile frame": close,
    "Dragging a node with all in view, 95th-percentile frame": await drag(page),
    "A keystroke in the panel": key,
    "A keystroke in the panel with all nodes in view": await type(page),
  };
}

export async function editWorkflow(site: Site): Promise<void> {
  const side = (size: number): Side => ({
    name: `${size} nodes`,
    measure: () => site.again((page) => edit(site, page, size)),
  });
  await compare(side(10), side(500));
}
