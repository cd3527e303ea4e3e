import { expect, type Page } from "@playwright/test";
import { unfence } from "@/lib/core/fence";
import { byPurpose, call } from "@/test/documents";
import { type Script, startModelServer } from "@/test/model-server";
import {
  addSetNode,
  addStartField,
  describeWorkflow,
  newWorkflow,
  publish,
  removeStartField,
} from "./editor-steps";
import { test } from "./product-fixture";
import { startProduct } from "./server";
import { createFirstAccount } from "./session";

/** By a word of the question. Publishing runs the front door's tests, which ask all but the first. */
const NEEDS = {
  canteen: [call("uc_canteen-menu", { city: "Lisbon" })],
  Berlin: [call("uc_leave-balance", {}), call("uc_expense-policy", { city: "Berlin" })],
  Finance: [call("uc_search-directory", { query: "Finance" })],
  laptop: [call("uc_create-ticket", { summary: "The laptop will not start." })],
};

const summarise = (output: string): string => JSON.parse(output).summary ?? output;

/** Calls what the question needs, if that is on offer, and then repeats what came back. */
const script: Script = ({ body, toolNames, toolResults }) => {
  if (toolResults.length > 0) {
    return { text: toolResults.map((result) => summarise(unfence(result)!)).join(" ") };
  }
  const question = body.messages.at(-1)!.content!;
  const wanted = Object.entries(NEEDS).find(([word]) => question.includes(word))?.[1] ?? [];
  const calls = wanted.filter(({ name }) => toolNames.includes(name));
  return calls.length > 0 ? { calls } : { text: "No capability covers that." };
};

const result = (page: Page) => page.getByRole("region", { name: "Result" });
const items = (page: Page, name: string) => page.getByRole("list", { name }).locator("> li");

async function askAboutTheCanteen(page: Page, frontDoor: string) {
  await page.goto(frontDoor);
  await page
    .getByRole("textbox", { name: "Message" })
    .fill("What is on the canteen menu in Lisbon?");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(result(page).getByRole("status")).toHaveText("Succeeded");
}

for (const offline of [true, false]) {
  test(`a newcomer asks, inspects, and adds a capability, with ${offline ? "the offline planner" : "a model server"}`, async ({
    page,
    consoleErrors: _watched,
  }) => {
    const model = await startModelServer(byPurpose({ turn: script }));
    const product = await startProduct(
      offline ? {} : { OPENAI_BASE_URL: model.url, OPENAI_MODEL: "scripted" },
    );
    const hosts = new Set<string>();
    page.on("request", (request) => hosts.add(new URL(request.url()).origin));
    try {
      await createFirstAccount(page, product.url);
      const frontDoor = page.url();

      await test.step("one message gets both halves answered", async () => {
        await page.getByRole("button", { name: /How much leave do I have left/ }).click();
        await expect(result(page)).toContainText("18 of 30 days of annual leave");
        await expect(result(page)).toContainText("The per-diem for Berlin is 62 EUR");
        await expect(result(page).getByText("not a language model")).toHaveCount(offline ? 1 : 0);
      });

      await test.step("the Debugger shows the two child runs, and what was skipped", async () => {
        await page.getByRole("link", { name: "Open in Debugger" }).click();
        await expect(items(page, "capabilities_skipped")).toContainText([
          /this workflow/,
          /Parking.*not published/,
        ]);
        await page.getByRole("tab", { name: "Child runs" }).click();
        await expect(items(page, "Calls")).toHaveText([/Leave balance/, /Expense policy.*Berlin/]);
        await page.getByRole("link", { name: "Open run of Expense policy" }).click();
        await expect(page.getByRole("heading", { level: 1 })).toHaveText("Expense policy");
        await page.getByRole("navigation", { name: "Breadcrumb" }).getByText("Front door").click();
        await expect(page.getByRole("heading", { level: 1 })).toHaveText("Front door");
      });

      await test.step("a workflow is drawn and published", async () => {
        await askAboutTheCanteen(page, frontDoor);
        await expect(items(page, "Calls")).toHaveCount(0);
        await newWorkflow(page, "Canteen menu");
        await describeWorkflow(page, "What the canteen of an office serves today.");
        await addStartField(page, "city", { description: "The city of the office" });
        await removeStartField(page, "message");
        await addSetNode(page, { summary: "Lentil soup is served in {{ input.city }}." });
        await publish(page);
      });

      await test.step("the same version of the agent calls it", async () => {
        await askAboutTheCanteen(page, frontDoor);
        await expect(result(page)).toContainText("Lentil soup is served in Lisbon.");
        await page.getByRole("link", { name: "Open in Debugger" }).click();
        await expect(items(page, "capabilities_visible").last()).toHaveText(/Canteen menu.*1 call/);
        await expect(
          page.getByRole("main").locator("header").getByText("v1", { exact: true }),
        ).toBeVisible();
      });

      expect(model.requests.length > 0).toBe(!offline);
      expect([...hosts]).toEqual([product.url]);
    } finally {
      await Promise.all([product.stop(), model.close()]);
    }
  });
}
