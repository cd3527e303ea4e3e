// Takes the pictures in docs/images from the example project. Run by `npm run screenshots`.
import { readFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import config from "@/playwright.config.js";
import { dropFile } from "./chat-steps";
import { canvasNode } from "./editor-steps";
import { startProduct } from "./server";
import { createFirstAccount } from "./session";

const product = await startProduct();
const browser = await chromium.launch(config.use?.launchOptions);
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    deviceScaleFactor: 1.5,
  });
  const save = async (name: string) => {
    await page.mouse.move(0, 0);
    await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());
    await page.screenshot({ path: `docs/images/${name}.png`, animations: "disabled" });
  };

  await createFirstAccount(page, product.url);
  await page.getByRole("button", { name: /How much leave do I have left/ }).click();
  await page.getByText("The per-diem for Berlin").waitFor();
  await page.getByRole("link", { name: "Open in Debugger" }).click();
  await page.getByRole("treeitem", { name: "Expense policy" }).click();
  await page.keyboard.press("ArrowRight");
  await page.getByRole("treeitem", { name: "Cost band" }).waitFor();
  await page.getByRole("treeitem", { name: "Help desk agent" }).click();
  await page.getByRole("list", { name: "capabilities_visible" }).waitFor();
  await save("debugger");

  await page.getByRole("link", { name: "Open in editor" }).click();
  await canvasNode(page, "super-agent").click();
  await page.getByText("callable").first().waitFor();
  await save("editor");

  await page.getByRole("link", { name: "Chat", exact: true }).click();
  await page.getByRole("button", { name: /How much leave do I have left/ }).click();
  await page.getByRole("button", { name: "Copy the answer" }).waitFor();
  await page.getByRole("link", { name: "New conversation" }).click();
  await page.getByText("Try asking").waitFor();
  await dropFile(page, "expenses.csv", await readFile("examples/help-desk/expenses.csv"));
  await page
    .getByRole("textbox", { name: "Message" })
    .fill("What is the total amount by category?");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Copy the answer" }).waitFor();
  await page.getByRole("button", { name: /Query, \d+ rows/ }).click();
  await page.getByRole("region", { name: "Messages" }).evaluate((box) => box.scrollTo(0, 0));
  await save("chat");
} finally {
  await browser.close();
  await product.stop();
}
