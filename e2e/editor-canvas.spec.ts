import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { chain, drag, test } from "./editor-fixture";
import { addNode, canvasNode, expectSaved, panel } from "./editor-steps";

const set = (id: string) => ({ id, type: "set" });
const outlet = (page: Page, id: string, index = 0) =>
  canvasNode(page, id).locator(".source").nth(index);
const inlet = (page: Page, id: string) => canvasNode(page, id).locator(".target");

test("opening a workflow and looking at every node saves nothing", async ({ page, project }) => {
  const types = ["set", "http", "condition", "agent", "orchestrator"];
  const document = chain("Untouched", ...types.map((type) => ({ id: type, type })));
  const id = await project.edit(page, document);
  const before = await project.workflow(id);
  await page.getByRole("button", { name: "Fit to view" }).click();
  for (const node of document.nodes) {
    await canvasNode(page, node.id).click();
    await expect(panel(page).getByLabel("Id", { exact: true })).toHaveValue(node.id);
  }
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await expectSaved(page);
  expect(await project.workflow(id)).toEqual(before);
});

test("a node is dragged in, connected, moved and deleted, and undo brings it back", async ({
  page,
  project,
}) => {
  const id = await project.edit(page, chain("Drawn"));
  const canvas = page.getByRole("region", { name: "Canvas" });
  await page
    .getByRole("button", { name: "Add Set" })
    .dragTo(canvas, { targetPosition: { x: 370, y: 150 } });
  await expect(canvasNode(page, "set").getByRole("img", { name: "1 problem" })).toBeVisible();

  await drag(page, outlet(page, "start"), inlet(page, "set"));
  await drag(page, outlet(page, "set"), canvasNode(page, "end"));
  await expect.poll(() => project.wiring(id)).toEqual(["set>end", "start>end", "start>set"]);

  await page.getByRole("group", { name: "Edge from start to end" }).click({ force: true });
  await page.getByRole("button", { name: "Remove the edge" }).click();
  await expect.poll(() => project.wiring(id)).toEqual(["set>end", "start>set"]);

  const top = async () => (await project.draft(id)).nodes[2].position.y;
  const before = await top();
  await drag(page, canvasNode(page, "set"), { x: 0, y: 400 });
  await expect.poll(top).toBeGreaterThan(before + 300);

  await page.keyboard.press("Delete");
  await expect.poll(() => project.wiring(id)).toEqual(["start>end"]);
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => project.wiring(id)).toEqual(["set>end", "start>set"]);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(canvasNode(page, "set")).toBeHidden();
});

test("an impossible connection is refused with the reason", async ({ page, project }) => {
  await project.edit(page, chain("Refusals", set("one"), set("two")));
  await drag(page, outlet(page, "two"), inlet(page, "one"));
  await expect(page.getByText("That would make a cycle")).toBeVisible();
  await drag(page, outlet(page, "one"), canvasNode(page, "start"));
  await expect(page.getByText("Nothing can lead into Start")).toBeVisible();
  await drag(page, inlet(page, "one"), canvasNode(page, "end"));
  await expect(page.getByText("Nothing can follow an End")).toBeVisible();
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
});

test("the keyboard alone adds, selects, moves and connects nodes", async ({ page, project }) => {
  const id = await project.edit(page, chain("By keyboard"));
  await page.getByRole("button", { name: "Add Set" }).press("Enter");
  await canvasNode(page, "start").press("Enter");
  await page.keyboard.press("Shift+ArrowDown");
  await panel(page).locator("summary", { hasText: "Leads to" }).press("Enter");
  await panel(page).getByRole("button", { name: "Connect to" }).press("Enter");
  await expect(page.getByPlaceholder("Search nodes")).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.type("end");
  await page.keyboard.press("Enter");
  await expect(panel(page).getByRole("button", { name: "Connect to" })).toBeFocused();
  await page.keyboard.press("Backspace");
  await expect.poll(() => project.wiring(id)).toEqual(["set>end", "start>end", "start>set"]);
  expect((await project.draft(id)).nodes[0].position.y).toBeGreaterThan(0);
});

test("a Condition's edges follow its cases", async ({ page, project }) => {
  const id = await project.edit(page, chain("Branches"));
  await addNode(page, "Condition");
  await panel(page).getByLabel("Name of case 1").fill("urgent");
  await panel(page).getByRole("button", { name: "Add case" }).click();
  await page.keyboard.type("elsewhere");
  await expect(canvasNode(page, "condition")).toContainText("elsewhere");
  await drag(page, outlet(page, "condition", 1), inlet(page, "end"));
  await expect
    .poll(() => project.wiring(id))
    .toEqual([
      "condition:else>end",
      "condition:elsewhere>end",
      "condition:urgent>end",
      "start>condition",
    ]);
  await expectAccessible(page);

  await panel(page).getByRole("button", { name: "Remove urgent" }).click();
  await expect
    .poll(() => project.wiring(id))
    .toEqual(["condition:else>end", "condition:elsewhere>end", "start>condition"]);
  await expect(page.locator(".react-flow__edge")).toHaveCount(3);
});

test("a draft that cannot be drawn is offered as JSON to mend", async ({ page, project }) => {
  await project.edit(page, { name: "Broken", nodes: [7] });
  await expect(page.getByText("This draft cannot be drawn")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Document").fill("{");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("not valid JSON")).toBeVisible();
  await page.getByLabel("Document").fill(JSON.stringify(chain("Mended")));
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(canvasNode(page, "end")).toBeInViewport();
});

test("a draft full of wrong values opens, and an edit keeps them all", async ({
  page,
  project,
}) => {
  const odd = chain(
    "Odd",
    { id: "a", type: "condition", config: { cases: [null, { id: 4, rules: [[], { op: {} }] }] } },
    {
      id: "b",
      type: "orchestrator",
      config: { disabled_capability_ids: 3, max_capability_calls: { valueOf: 1, toString: 1 } },
    },
    { id: "c", type: "http", config: { method: [], headers: "x", body: null, surprise: true } },
    { id: "constructor", type: "toString", config: { name: {} } },
  );
  const input_schema = { required: 1, properties: { a: null, b: { type: [{}], enum: 3 } } };
  const document = {
    ...odd,
    access: 5,
    later: { $ref: "$undefined" },
    nodes: [
      { id: "start", type: "start", position: "left", config: { input_schema } },
      ...odd.nodes.slice(1),
    ],
    edges: [
      ...odd.edges,
      { source: "end", target: "start", branch: "back" },
      { source: "a", target: "gone" },
    ],
  };
  const id = await project.edit(page, document);
  await page.getByRole("button", { name: "Test run" }).click();
  await page.getByRole("button", { name: "Fit to view" }).click();
  for (const node of document.nodes) {
    await canvasNode(page, node.id).press("Enter");
    await expect(page.locator(".react-flow__node.selected")).toHaveAttribute("data-id", node.id);
  }
  await page.keyboard.press("Escape");
  await panel(page).getByLabel("Name").fill("Still odd");
  await expect.poll(() => project.draft(id)).toEqual({ ...document, name: "Still odd" });
});
