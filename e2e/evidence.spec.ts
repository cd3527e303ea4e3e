import { expect } from "@playwright/test";
import { startModelServer } from "@/test/model-server";
import { expectAccessible } from "./accessibility";
import { createProject, delegate } from "./debugger-project";
import { test } from "./product-fixture";

const ANSWER = `You have **12 days** left, so the trip on March 4, 2026 fits.

1. The daily rate in Berlin is €62.00.
2. That makes €744 in all, under [the policy](https://example.com/POL-7).`;

test("an answer's values lead to their sources, and the unsupported ones are flagged", async ({
  page,
  product,
  consoleErrors: _watched,
}) => {
  const model = await startModelServer((request) =>
    request.toolResults.length > 0 ? { text: ANSWER } : delegate(request),
  );
  const project = await createProject(product, model.url);
  const run = await project.run(project.desk, "Can I go to Berlin on 2026-03-04?");
  await model.close();
  const details = page.getByRole("region", { name: "Details" });
  const button = (name: string) => details.getByRole("button", { name, exact: true });

  await page.goto(run.url);
  await button("2 unsupported").click();
  const answer = details.getByRole("group", { name: "Answer" });
  await expect(answer).toContainText("This is a text match");
  await expect(answer.getByRole("button")).toHaveText([
    "12",
    "March 4, 2026",
    "€62.00",
    "€744",
    "POL-7",
  ]);
  await expect(button("€744, unsupported")).toHaveAttribute("aria-pressed", "true");
  await expect(details).toContainText("No source contains €744");

  await button("March 4, 2026, in 1 source").press("Enter");
  await expect(details.locator("mark")).toHaveText("2026-03-04");
  await expect(button("March 4, 2026, in 1 source")).toBeFocused();
  await expectAccessible(page);

  await button("€62.00, in 1 source").click();
  await expect(details.getByRole("group", { name: "Sources of €62.00" })).toContainText(
    "euros: 62",
  );
  await button("Rates").click();
  await expect(page.getByRole("treeitem", { selected: true })).toContainText("Rates");
});
