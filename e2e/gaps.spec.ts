import { expect, type Page } from "@playwright/test";
import { end, line, superAgent } from "@/test/documents";
import { expectAccessible } from "./accessibility";
import { test } from "./editor-fixture";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("three questions make one gap, which a publish closes", async ({ page, project }) => {
  const planner = { name: "Planner", api: "offline" };
  await project.api("POST", `/projects/${project.id}/llm-configs`, planner);
  const door = await project.create(line("Door", [superAgent()]), { published: true });
  const ask = (message: string, user_id: string) =>
    project.api("POST", `/workflows/${door}/executions`, {
      input: { message },
      user_id,
      wait: true,
    });
  await ask("Is there parking for <b>visitors</b>?", "ann");
  await ask("How do I get a parking permit?", "ben");
  await ask("Tell me a joke", "ben");

  await test.step("a user rates the answer, and keeps their comment through a lost connection", async () => {
    await project.visit(page, "/chat");
    await page.getByRole("textbox", { name: "Message" }).fill("Where can I park my car?");
    await page.keyboard.press("Enter");
    await press(page, "Not helpful");
    await page.getByLabel("Comment").fill("I still have no space.");
    await page.context().setOffline(true);
    await press(page, "Save comment");
    await expect(page.getByRole("article").getByRole("alert")).toContainText("did not answer");
    await page.context().setOffline(false);
    project.consoleErrors = project.consoleErrors.filter((text) => !text.includes("DISCONNECTED"));
    await press(page, "Save comment");
    await expect(page.getByRole("button", { name: "Edit comment" })).toBeVisible();
    await page.reload();
    await expect(page.getByRole("button", { name: "Not helpful", pressed: true })).toBeVisible();
    await expect(page.getByRole("article")).toContainText("I still have no space.");
  });

  await test.step("the Overview leads to the run, and the run to its gap", async () => {
    await project.visit(page, "/overview");
    await expect(page.getByRole("link", { name: /Questions answered/ })).toContainText("0 of 4");
    await page.getByRole("link", { name: /Not helpful/ }).click();
    await expect(page.locator("tbody tr")).toHaveText([/Had a gap.*I still have no space/]);
    await page.getByRole("link", { name: "Door" }).click();
    await page.getByRole("link", { name: /See the gap/ }).click();
  });

  const gaps = page.getByRole("list", { name: "Gaps" }).locator("> li");
  await expect(gaps).toHaveText([/3 questions from 3 users.*<b>visitors<\/b>/, /joke/]);
  await gaps.last().getByRole("button", { name: "Dismiss" }).click();
  await expect(gaps).toHaveCount(1);

  const description = "Where staff and visitors can park a car.";
  const parking = await project.create(line("Parking", [end("Level 2.")], { description }));
  await page.reload();
  await expect(gaps).toContainText("Parking may fit, but is skipped: not published.");
  await expectAccessible(page);
  await project.api("POST", `/workflows/${parking}/publish`, {});
  await page.getByRole("radio", { name: "Closed" }).click();
  await expect(gaps).toContainText("Parking serves it now.");
  await page.getByRole("radio", { name: "Open" }).click();
  await expect(page.getByText("No open gaps")).toBeVisible();
  expect((await ask("Where can I park?", "cem")).output.response).toContain("Level 2.");
});
