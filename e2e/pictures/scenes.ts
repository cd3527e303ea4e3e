import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import type { Post } from "@/bench/workloads";
import { dropFile } from "../chat-steps";
import { addNode, canvasNode, expectSaved, panel } from "../editor-steps";
import { fillPastWeek } from "./past-week";

export const VIEWPORT = { width: 1280, height: 800 };

export interface Stage {
  page: Page;
  /** The address of the example project. */
  home: string;
  post: Post;
  databaseUrl: string;
}

async function openRunOf({ page, home, post }: Stage, slug: string, input: object): Promise<void> {
  const { id } = await post(`/workflows/${slug}/executions`, { input, wait: true });
  await page.goto(`${home}/runs/${id}`);
  await page.getByRole("treeitem").first().waitFor();
}

function follow(page: Page, name: string): Promise<void> {
  return page.getByRole("link", { name, exact: true }).click();
}

/** Makes the window tall enough for the whole conversation. */
async function fitMessages(page: Page): Promise<void> {
  const hidden = await page
    .getByRole("region", { name: "Messages" })
    .evaluate((box) => box.scrollHeight - box.clientHeight);
  await page.setViewportSize({ ...VIEWPORT, height: VIEWPORT.height + hidden });
}

/** By the name of its picture. Each scene begins where the one before it ended. */
export const SCENES: Record<string, (stage: Stage) => Promise<void>> = {
  async debugger({ page }) {
    await page.getByRole("button", { name: /How much leave do I have left/ }).click();
    await page.getByText("The per-diem for Berlin").waitFor();
    await follow(page, "Open in Debugger");
    await page.getByRole("treeitem", { name: "Expense policy" }).click();
    await page.keyboard.press("ArrowRight");
    await page.getByRole("treeitem", { name: "Cost band" }).waitFor();
    await page.getByRole("treeitem", { name: "Help desk agent" }).click();
    await page.getByRole("list", { name: "capabilities_visible" }).waitFor();
  },

  async editor({ page }) {
    await follow(page, "Open in editor");
    await canvasNode(page, "super-agent").click();
    await page.getByText("callable").first().waitFor();
  },

  async answer({ page }) {
    await follow(page, "Chat");
    await page.getByRole("button", { name: /How much leave do I have left/ }).click();
    await page.getByRole("button", { name: "Copy the answer" }).waitFor();
    await page
      .getByRole("textbox", { name: "Message" })
      .fill("Can I carry unused leave into next year?");
    await page.keyboard.press("Enter");
    await page
      .getByRole("button", { name: /^Source 1/ })
      .first()
      .waitFor();
    await page.getByRole("button", { name: "Copy the answer" }).nth(1).waitFor();
    await fitMessages(page);
  },

  async chat({ page }) {
    await page.setViewportSize(VIEWPORT);
    await follow(page, "New conversation");
    await page.getByText("Try asking").waitFor();
    await dropFile(page, "expenses.csv", await readFile("examples/help-desk/expenses.csv"));
    await page
      .getByRole("textbox", { name: "Message" })
      .fill("What is the total amount by category?");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Copy the answer" }).waitFor();
    await page.getByRole("button", { name: /Query, \d+ rows/ }).click();
    await page.getByRole("region", { name: "Messages" }).evaluate((box) => box.scrollTo(0, 0));
  },

  async decisions(stage) {
    await openRunOf(stage, "trip-briefing", { message: "What is the per-diem for Tokyo?" });
    await stage.page.getByRole("list", { name: "Decisions" }).waitFor();
  },

  async team({ page }) {
    await follow(page, "Open in editor");
    await canvasNode(page, "director").click();
    await panel(page).getByLabel("Instructions").waitFor();
  },

  async "run-canvas"(stage) {
    const { page } = stage;
    await openRunOf(stage, "expense-policy", { city: "Berlin" });
    await page.getByRole("treeitem", { name: "Cost band" }).click();
    await page.getByRole("radio", { name: "Canvas" }).click();
    await page.getByRole("button", { name: /^Cost band/, pressed: true }).waitFor();
  },

  async "capability-map"({ page, home }) {
    await page.goto(`${home}/capabilities`);
    await page.getByRole("table").waitFor();
  },

  async overview({ page, home, post, databaseUrl }) {
    await fillPastWeek(post, databaseUrl);
    await page.goto(`${home}/overview`);
    await page.getByRole("table", { name: "Calls by capability" }).waitFor();
  },

  async tasks({ page, home, post }) {
    for (const message of [
      "A headset, for calls from the open office.",
      "A standing desk, on my doctor's advice.",
      "A second monitor, for reviewing contracts side by side.",
    ]) {
      await post("/workflows/equipment-request/executions", { input: { message }, wait: true });
    }
    await page.goto(`${home}/tasks`);
    await page
      .getByRole("link", { name: /Approve this equipment request/ })
      .first()
      .click();
    await page.getByRole("button", { name: "Approve", exact: true }).waitFor();
  },

  async versions({ page, home }) {
    await page.goto(home);
    await follow(page, "Expense policy");
    await canvasNode(page, "medium-rate").click();
    await panel(page).getByLabel("Value of per_diem", { exact: true }).fill("68");
    await panel(page).getByLabel("Value of hotel_limit", { exact: true }).fill("185");
    await canvasNode(page, "start").click();
    await addNode(page, "Set");
    await panel(page).getByLabel("Name", { exact: true }).fill("Exchange rate");
    await expectSaved(page);
    await page.getByRole("button", { name: "Versions", exact: true }).click();
    await page
      .getByRole("dialog")
      .getByText(/medium-rate/i)
      .last()
      .click();
    await page.getByRole("table", { name: "Fields" }).waitFor();
  },
};
