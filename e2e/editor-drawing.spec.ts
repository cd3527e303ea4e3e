import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { chain, drag, test } from "./editor-fixture";
import { canvasNode, panel } from "./editor-steps";

const edge = (page: Page, from: string, to: string) =>
  page.getByRole("group", { name: `Edge from ${from} to ${to}`, exact: true });

async function middleOf(element: Locator) {
  const { x, y, width, height } = (await element.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

async function pick(page: Page, words: string) {
  const search = page.getByRole("dialog", { name: "Search" });
  await expect(search.getByRole("combobox")).toBeFocused();
  await page.keyboard.type(words);
  await page.keyboard.press("Enter");
  await expect(search).toBeHidden();
}

test("nodes are added into edges, from a dropped connection and by search, and a run lights them up", async ({
  page,
  project,
}) => {
  const id = await project.edit(page, chain("Ways to add"));
  const wiring = () => project.wiring(id);
  const first = await middleOf(edge(page, "start", "end"));
  await page.mouse.move(first.x, first.y);
  await page.getByRole("button", { name: "Insert a node" }).click();
  await pick(page, "set");
  await expect(edge(page, "set", "end")).toBeAttached();

  const second = await middleOf(edge(page, "set", "end"));
  await page.getByRole("button", { name: "Add Human Task" }).hover();
  await page.mouse.down();
  await page.mouse.move(second.x, second.y, { steps: 6 });
  await page.mouse.up();
  await expect.poll(wiring).toEqual(["set>task", "start>set", "task:approved>end"]);

  await drag(page, canvasNode(page, "task").locator(".source").nth(1), { x: 40, y: 160 });
  await expect(page.getByRole("option", { name: /^End/ })).toBeVisible();
  await expectAccessible(page);
  await pick(page, "end");
  await expect.poll(wiring).toContain("task:rejected>end-2");

  await page.keyboard.press("ControlOrMeta+k");
  await pick(page, "start");
  await page.keyboard.press("Alt+ArrowRight");
  await expect(panel(page).getByLabel("Id", { exact: true })).toHaveValue("set");
  await page.keyboard.press("ControlOrMeta+k");
  await pick(page, "code");
  await expect.poll(wiring).toContain("code>task");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(wiring).toContain("set>task");

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Duplicate");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ControlOrMeta+k");
  await pick(page, "test run");
  await page
    .getByRole("region", { name: "Test run and problems" })
    .getByRole("textbox")
    .fill("Hello");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(canvasNode(page, "task")).toContainText(/Waiting · \d/);
  await expect(canvasNode(page, "set")).toContainText(/\d ?m?s/);
  await expect(page.locator(".travelled")).toHaveCount(2);
});

test("several nodes and a note are selected, moved, duplicated and pasted into another project", async ({
  page,
  project,
}) => {
  const one = { id: "one", type: "set", config: { values: { n: 1 } } };
  const two = { id: "two", type: "set", config: { values: { m: "{{ one.n }}" } } };
  const id = await project.edit(page, chain("Copied", one, two));
  const draft = () => project.draft(id);
  const heading = panel(page).getByRole("heading", { level: 2 });
  await canvasNode(page, "one").click();
  await canvasNode(page, "two").click({ modifiers: ["Shift"] });
  await expect(heading).toHaveText("2 nodes selected");
  await page.keyboard.press("ControlOrMeta+d");
  await expect.poll(() => project.config(id, "two-2")).toEqual({ values: { m: "{{ one-2.n }}" } });
  const top = async () => (await draft()).nodes[5].position.y;
  const before = await top();
  await drag(page, canvasNode(page, "one-2"), { x: 0, y: 90 });
  await expect.poll(top).toBeGreaterThan(before + 60);
  await page.keyboard.press("Delete");
  await expect(canvasNode(page, "two-2")).toBeHidden();

  await page.keyboard.press("n");
  await expect(page.getByRole("textbox", { name: "Note" })).toBeFocused();
  await page.keyboard.type("Ask **finance** first");
  await page.keyboard.press("Escape");
  const note = page.getByRole("group", { name: /^Note: Ask/ });
  await expect(note.locator("strong")).toHaveText("finance");
  await panel(page).getByRole("radio", { name: "green" }).check();
  await drag(page, note.locator(".handle.bottom.left"), { x: -60, y: 20 });
  await expect.poll(async () => (await draft()).notes?.[0].width).toBeGreaterThan(280);
  await expectAccessible(page);

  const [from, to] = [
    (await canvasNode(page, "one").boundingBox())!,
    (await canvasNode(page, "two").boundingBox())!,
  ];
  await page.keyboard.down("Shift");
  await page.mouse.move(from.x - 10, from.y - 40);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width + 10, to.y + to.height + 10, { steps: 6 });
  await page.mouse.up();
  await page.keyboard.up("Shift");
  await note.click({ modifiers: ["Shift"] });
  await expect(heading).toHaveText("2 nodes and 1 note selected");
  await page.keyboard.press("ControlOrMeta+x");
  await expect(note).toBeHidden();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(note).toBeVisible();

  const tab = await page.context().newPage();
  project.id = (await project.api("POST", "/projects", { name: "Elsewhere" })).id;
  const other = await project.edit(tab, chain("Pasted", one));
  await tab.keyboard.press("ControlOrMeta+v");
  await expect.poll(() => project.config(other, "two")).toEqual({ values: { m: "{{ one-2.n }}" } });
  expect((await project.draft(other)).notes).toMatchObject([
    { text: "Ask **finance** first", color: "green" },
  ]);
  await tab.keyboard.press("ControlOrMeta+a");
  await expect(panel(tab)).toContainText("5 nodes and 1 note selected");

  await tab.getByRole("heading", { level: 1 }).getByRole("button").click();
  await panel(tab).getByLabel("Name", { exact: true }).selectText();
  await tab.keyboard.press("ControlOrMeta+c");
  await tab.keyboard.press("Escape");
  await tab.keyboard.press("ControlOrMeta+v");
  await expect(tab.getByText("The clipboard holds no nodes")).toBeVisible();
});
