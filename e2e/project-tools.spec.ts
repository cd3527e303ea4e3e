import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { chain, test } from "./editor-fixture";
import { canvasNode, choose, panel, publish } from "./editor-steps";

async function expectUnclipped(page: Page): Promise<void> {
  for (const width of [375, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    for (const part of [page.getByRole("banner"), page.getByRole("main")]) {
      await expect.poll(() => part.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    }
  }
}

test("from an empty project to a front door, and the map says why it cannot call a workflow", async ({
  page,
  project,
}) => {
  await project.visit(page);
  const steps = page.getByRole("list", { name: "First steps" });
  const workflows = page
    .getByRole("navigation", { name: "Project" })
    .getByRole("link", { name: "Workflows" });
  await expect(steps.getByRole("listitem")).toHaveCount(3);
  await expectUnclipped(page);
  await page.getByRole("button", { name: "Templates" }).click();
  await expect(page.getByRole("button", { name: /^Front door/ })).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(canvasNode(page, "find")).toBeVisible();

  await workflows.click();
  await steps.getByRole("button", { name: "Add a front door" }).click();
  await expect(canvasNode(page, "super-agent")).toBeVisible();
  await publish(page);
  await workflows.click();
  await expect(steps.getByRole("img", { name: "Done" })).toHaveCount(1);
  await page.getByRole("link", { name: "Capability map" }).click();
  const order = page.getByRole("row", { name: "Order status" });
  await expect(order).toContainText("not published");
  await expectUnclipped(page);
  await order.getByRole("link", { name: "Review and publish" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Publish", exact: true }).click();
  await expect(page.getByText("Published v1")).toBeVisible();

  const config = { name: "Picky", disabled_capability_ids: ["order-status"] };
  await project.create(chain("Side door", { id: "picky", type: "orchestrator", config }), {
    published: true,
  });
  await page.getByRole("button", { name: /^Project:/ }).click();
  await page.getByRole("menuitem", { name: "Capability map" }).click();
  await expect(order.getByRole("cell")).toHaveText(["Order status", "Callable", "Off"]);
  await expectAccessible(page);
  await page.getByRole("searchbox").pressSequentially("disabled");
  await expect(page.getByRole("row")).toHaveCount(2);
  await order.getByRole("button", { name: "Why Side door cannot call Order status" }).click();
  await page.getByRole("link", { name: "Open the agent" }).click();
  await expect(panel(page).getByLabel("Id", { exact: true })).toHaveValue("picky");
});

test("any two versions are compared on a graph, and one is restored to the draft", async ({
  page,
  project,
}) => {
  const ask = (instructions: string) => ({ id: "ask", type: "agent", config: { instructions } });
  const first = chain("Drafted", ask("Answer briefly, in English."), { id: "old", type: "set" });
  const second = chain("Drafted", ask("Answer warmly, in English."), { id: "new", type: "set" });
  const draft = { ...second, description: "Not live yet" };
  const id = await project.create(first, { published: true });
  const save = async (next: object) => {
    const { revision } = await project.workflow(id);
    await project.api("PUT", `/workflows/${id}`, { revision, draft: next });
  };
  await save(second);
  await project.api("POST", `/workflows/${id}/publish`, {});
  await save(draft);
  await project.visit(page, `/workflows/${id}`);

  await page.getByRole("button", { name: "Versions" }).click();
  const dialog = page.getByRole("dialog", { name: "Versions" });
  await expect(dialog.getByRole("list", { name: "From version 2 to the draft" })).toHaveText(
    "Changed the description to “Not live yet”",
  );
  await choose(page, dialog.getByLabel("Compare from"), "Version 1");
  await choose(page, dialog.getByLabel("Compare to"), "Version 2");
  const graph = dialog.getByRole("group", { name: "Both versions as one graph" });
  await graph.getByRole("button", { name: "old Removed" }).click();
  await expect(graph.locator(".react-flow__edge")).toHaveCount(5);
  await graph.getByRole("button", { name: "new Added" }).click();
  await page.keyboard.press("ArrowLeft");
  await expect(graph.getByRole("button", { name: "ask Changed", pressed: true })).toBeVisible();
  await expect(dialog.getByRole("deletion")).toHaveText("briefly");
  await expect(dialog.getByRole("insertion")).toHaveText("warmly");
  await expectAccessible(page);

  await dialog.getByRole("button", { name: "Restore to draft" }).last().click();
  await expect(canvasNode(page, "old")).toBeVisible();
  await expect.poll(() => project.draft(id)).toEqual(first);
  expect((await project.workflow(id)).published_version).toBe(2);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => project.draft(id)).toEqual(draft);
});
