import { expect, type Page } from "@playwright/test";
import { startModelServer } from "@/test/model-server";
import { picks } from "@/test/teams";
import { expectAccessible } from "./accessibility";
import { chain, drag, test } from "./editor-fixture";
import { addNode, canvasNode, choose, expectSaved, panel } from "./editor-steps";

const teamHandle = (page: Page) => canvasNode(page, "supervisor").locator(".team");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

test("a team is built on the canvas, run, and read in the Debugger", async ({ page, project }) => {
  const model = await startModelServer(picks("nobody", "broken", "facts", "set"));
  try {
    await project.api("POST", `/projects/${project.id}/llm-configs`, {
      name: "Scripted",
      base_url: model.url,
      model: "scripted",
    });
    const worker = (id: string, response: string, x: number) => ({
      id,
      type: "set",
      config: { values: { response } },
      position: { x, y: 180 },
    });
    const id = await project.edit(page, {
      ...chain("Report"),
      nodes: [
        { id: "start", type: "start", position: { x: 0, y: 0 } },
        { id: "end", type: "end", position: { x: 512, y: 0 } },
        worker("facts", "Water is wet.", 0),
        worker("broken", "{{ team.memory.facts }}", 224),
      ],
    });
    const team = async () => (await project.config(id, "supervisor"))?.managed_nodes;

    await addNode(page, "Supervisor");
    await drag(page, teamHandle(page), canvasNode(page, "facts"));
    await drag(page, teamHandle(page), canvasNode(page, "broken"));
    await expect.poll(team).toEqual(["facts", "broken"]);
    await page.getByRole("group", { name: "supervisor manages facts" }).click({ force: true });
    await page.keyboard.press("Delete");
    await expect.poll(team).toEqual(["broken"]);
    await page.keyboard.press("ControlOrMeta+z");

    await drag(page, teamHandle(page), canvasNode(page, "end"));
    await expect(page.getByText("End nodes cannot be in a team")).toBeVisible();
    await drag(page, canvasNode(page, "start").locator(".source"), canvasNode(page, "facts"));
    await expect(page.getByText("“facts” is in a team")).toBeVisible();
    await drag(page, canvasNode(page, "supervisor").locator(".on-error"), canvasNode(page, "end"));
    await expect.poll(() => project.wiring(id)).toContain("supervisor:error>end");

    await canvasNode(page, "supervisor").click();
    await panel(page).getByLabel("Instructions").fill("Facts come first.");
    await button(page, "Share with other nodes").click();
    await panel(page).getByLabel("What facts does").fill("Gathers facts");
    await button(page, "Add worker").click();
    await page.getByRole("option", { name: "Set", exact: true }).click();
    await choose(page, panel(page).getByLabel("Result from"), "Set");
    await expectAccessible(page);

    await panel(page).getByRole("button", { name: "Set", exact: true }).click();
    await panel(page).getByLabel("Save result as").fill("draft");
    await button(page, "Add value").click();
    await page.keyboard.type("response");
    await button(page, "Insert a reference").click();
    await page.getByRole("option", { name: "team.memory.facts" }).click();
    await expectSaved(page);

    await button(page, "Test run").click();
    await page.getByRole("textbox", { name: "Message", exact: true }).fill("Report on water.");
    await button(page, "Run").click();
    await expect(page.getByRole("group", { name: "Output" })).toContainText("Water is wet.");
    await expect(canvasNode(page, "facts").getByRole("img", { name: "Succeeded" })).toBeVisible();
    await expect(canvasNode(page, "broken").getByRole("img", { name: "Failed" })).toBeVisible();
    expect(JSON.stringify(model.requests[0])).toMatch(/Facts come first\..*Gathers facts/);

    await page.getByRole("link", { name: "Open in the Debugger" }).click();
    await expect(page.getByRole("list", { name: "Decisions" }).locator("> li")).toHaveText([
      /broken.*Rejected: "nobody" is not in the team.*reference_not_found/,
      /facts.*Because\..*Work\..*added.*Water is wet\./,
      /Set.*draft/,
      /Done/,
    ]);
    await expect(page.locator("[role=treeitem][aria-level='3']")).toHaveText([
      /Decision 1 → broken/,
      /broken/,
      /Decision 2 → facts/,
      /facts/,
      /Decision 3 → Set/,
      /Set/,
      /Decision 4 → done/,
    ]);
    await expectAccessible(page);
    await page.getByRole("tab", { name: "Memory" }).click();
    await expect(page.getByRole("group", { name: "draft" })).toContainText("in decision 3");
    await page.getByRole("tab", { name: "Decisions" }).click();
    await button(page, "Show step of decision 2").click();
    await expect(page.getByRole("treeitem", { selected: true })).toContainText("facts");
  } finally {
    await model.close();
  }
});
