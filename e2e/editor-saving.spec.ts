import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { chain, type Project, test } from "./editor-fixture";
import { canvasNode, describeWorkflow, expectSaved, panel, publish } from "./editor-steps";

const description = (page: Page) => panel(page).getByLabel("Description");

// The browser logs each stale save, which the editor then handles.
test.afterEach(({ project }) => {
  project.consoleErrors = project.consoleErrors.filter((text) => !text.includes("409 (Conflict)"));
});

/** Saves "Theirs" from a second tab, then types "Mine" into the first. */
async function editInStaleTab(page: Page, project: Project): Promise<string> {
  const id = await project.edit(page, chain("Shared"));
  const other = await page.context().newPage();
  await project.visit(other, `/workflows/${id}`);
  await description(other).fill("Theirs");
  await expectSaved(other);
  await description(page).fill("Mine");
  await expect(page.getByRole("dialog", { name: "changed somewhere else" })).toBeVisible();
  expect((await project.draft(id)).description).toBe("Theirs");
  return id;
}

test("edit in one tab, then in a stale one: both survive, even a reload", async ({
  page,
  project,
}) => {
  const id = await editInStaleTab(page, project);
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByRole("dialog")).toContainText("Changed the description to “Mine”");
  await page.getByRole("button", { name: "Keep mine" }).click();
  await expect.poll(async () => (await project.draft(id)).description).toBe("Mine");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(description(page)).toHaveValue("Theirs");
});

test("a stale tab can save its version as a copy", async ({ page, project }) => {
  await editInStaleTab(page, project);
  await page.getByRole("button", { name: "Save mine as a copy" }).click();
  await expect(description(page)).toHaveValue("Theirs");
  const { data } = await project.api("GET", `/projects/${project.id}/workflows`);
  const described = data.map((it: Record<string, string>) => `${it.name}: ${it.description}`);
  expect(described.sort()).toEqual(["Shared (copy): Mine", "Shared: Theirs"]);
});

test("type in the panel, then publish at once: the version has the text", async ({
  page,
  project,
}) => {
  const id = await project.edit(page, chain("Quick", { id: "ask", type: "agent" }));
  // A slow network, so that publishing is asked for while the text is still on its way.
  await page.route(`**/workflows/${id}`, async (route) => {
    await new Promise((resolve) => setTimeout(resolve, 700));
    await route.continue();
  });
  await canvasNode(page, "ask").click();
  await panel(page).getByLabel("Instructions").pressSequentially("To the last letter");
  await panel(page).getByLabel("Id", { exact: true }).fill("renamed");
  await publish(page);
  const { document } = await project.api("GET", `/workflows/${id}/versions/1`);
  expect(document.nodes[1]).toMatchObject({
    id: "renamed",
    config: { instructions: "To the last letter" },
  });
});

test("reloading or closing right after a keystroke loses nothing", async ({ page, project }) => {
  const id = await project.edit(page, chain("Hasty"));
  await description(page).pressSequentially("Reloaded");
  await page.reload();
  await expect(description(page)).toHaveValue("Reloaded");
  await expectSaved(page);

  await description(page).fill("Closed");
  const next = await page.context().newPage();
  await description(page).press("!");
  await page.close({ runBeforeUnload: true });
  await project.visit(next, `/workflows/${id}`);
  await expect(description(next)).toHaveValue("Closed!");
  await expect.poll(async () => (await project.draft(id)).description).toBe("Closed!");
});

test("following a link saves first, and Back shows what was saved", async ({ page, project }) => {
  const id = await project.edit(page, chain("Left"));
  await description(page).pressSequentially("Typed, then left");
  await page.getByRole("link", { name: "Runs" }).click();
  await page.waitForURL(/\/runs$/);
  await expect.poll(async () => (await project.draft(id)).description).toBe("Typed, then left");
  await page.goBack();
  await expect(description(page)).toHaveValue("Typed, then left");
  await description(page).fill("And came back");
  await expect.poll(async () => (await project.draft(id)).description).toBe("And came back");
});

test("a save that fails says so, and is tried again", async ({ page, project }) => {
  const id = await project.edit(page, chain("Cut off"));
  await page.context().setOffline(true);
  await description(page).fill("Written offline");
  await expect(page.getByRole("status", { name: "Saving" })).toHaveText("Not saved, retrying…");
  await expectAccessible(page);
  await page.context().setOffline(false);
  await expectSaved(page);
  expect((await project.draft(id)).description).toBe("Written offline");
  project.consoleErrors = project.consoleErrors.filter((text) => !text.includes("DISCONNECTED"));
});

test("publishing shows what changed; a version is rolled back to and unpublished", async ({
  page,
  project,
}) => {
  const id = await project.edit(page, chain("Versioned"), { published: true });
  await describeWorkflow(page, "Second thoughts");
  await expect(page.getByText("Unpublished changes")).toBeVisible();
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByRole("list", { name: "Changes since version 1" })).toHaveText(
    "Changed the description to “Second thoughts”",
  );
  await expectAccessible(page);
  await page.keyboard.type("Described");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Published v2")).toBeVisible();
  await expect(page.getByText("Unpublished changes")).toBeHidden();

  await page.getByRole("button", { name: "Versions" }).click();
  await expect(page.getByRole("list", { name: "Versions" })).toContainText("Described");
  await expectAccessible(page);
  for (const [verb, version] of [
    ["Roll back", 1],
    ["Unpublish", null],
  ] as const) {
    await page.getByRole("button", { name: verb }).click();
    await page.getByRole("alertdialog").getByRole("button", { name: verb }).click();
    await expect(page.getByRole("alertdialog")).toBeHidden();
    expect(await project.workflow(id)).toMatchObject({
      published_version: version,
      description: "Second thoughts",
    });
  }
  await expect(page.getByText("Not published")).toBeVisible();
});
