import { expect } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { chain, test } from "./editor-fixture";
import { canvasNode, choose, expectSaved, panel } from "./editor-steps";

test("references complete from the last run, and a pin stands in for its node", async ({
  page,
  project,
}) => {
  const { keyboard } = page;
  const code = "return { people: [{ 'full name': 'Ada', desk: { floor: 3 } }] };";
  const id = await project.create(
    chain(
      "Desks",
      { id: "find", type: "code", config: { code } },
      { id: "say", type: "set", config: { values: { line: "" } } },
    ),
  );
  await project.api("POST", `/workflows/${id}/executions`, {
    input: { message: "Where?" },
    draft: true,
    wait: true,
  });
  await project.visit(page, `/workflows/${id}`);
  const line = panel(page).getByLabel("Value of line");
  const preview = panel(page).getByRole("note");
  const view = (name: string) => panel(page).getByRole("radio", { name }).click();

  await test.step("complete by keyboard, deep into real values", async () => {
    await canvasNode(page, "say").click();
    await line.click();
    await keyboard.type("Floor {{flo");
    await expect(page.getByRole("option").first()).toHaveText("find.people[0].desk.floor 3");
    await expectAccessible(page);
    await keyboard.press("Enter");
    await keyboard.type(" for {{find.peo");
    for (const key of ["Tab", "Tab", "ArrowDown", "ArrowUp"]) await keyboard.press(key);
    await keyboard.type("full");
    await keyboard.press("Enter");
    await expect(line).toHaveValue(
      'Floor {{ find.people[0].desk.floor }} for {{ find.people[0]["full name"] }}',
    );
    await expect(preview).toHaveText("Last run: Floor 3 for Ada");
    await keyboard.type("{{");
    await keyboard.press("Escape");
    await expect(page.getByRole("listbox")).toBeHidden();
    for (const key of ["Backspace", "Backspace"]) await keyboard.press(key);
  });

  await test.step("pin the last output, then type over it", async () => {
    await canvasNode(page, "find").click();
    await view("Data");
    await expect(panel(page).getByRole("group", { name: "Last input" })).toContainText("Where?");
    await panel(page).getByRole("button", { name: "Pin the last output" }).click();
    await panel(page).getByRole("button", { name: "Edit", exact: true }).click();
    await expect(page.getByRole("textbox", { name: "Output" })).toBeFocused();
    await keyboard.press("ControlOrMeta+a");
    await keyboard.insertText('{"people": [{"full name": "Bo", "desk": {"floor": 9}}]}');
    await keyboard.press("ControlOrMeta+Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
    await expectAccessible(page);
  });

  await test.step("the pin survives a rename and a reload, and is no part of the draft", async () => {
    await view("Form");
    await panel(page).getByLabel("Id", { exact: true }).fill("lookup");
    await keyboard.press("Enter");
    await expect.poll(() => project.config(id, "lookup")).toEqual({ code });
    await expectSaved(page);
    await page.reload();
    await canvasNode(page, "say").click();
    await expect(preview).toHaveText("With pins: Floor 9 for Bo");
    expect(JSON.stringify(await project.draft(id))).not.toContain("Bo");
  });

  await test.step("the form, the chat and the Debugger know it", async () => {
    await page.getByRole("button", { name: "Test run" }).click();
    await page.getByRole("textbox", { name: "Message" }).fill("Now?");
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await expect(page.getByRole("group", { name: "Output", exact: true })).toContainText(
      "9 for Bo",
    );
    await expect(page.getByRole("list", { name: "Steps" })).toContainText("Pinned");
    const run = await page.getByRole("link", { name: "Open in the Debugger" }).getAttribute("href");
    await page.getByRole("radio", { name: "Chat" }).click();
    await page.getByPlaceholder("Message the draft").fill("And now?");
    await keyboard.press("Enter");
    const drawer = page.getByRole("region", { name: "Test run and problems" });
    await expect(
      drawer.getByText("Floor 9 for Bo", { exact: true }).filter({ visible: true }),
    ).toBeVisible();
    await page.getByRole("list", { name: "Pinned outputs" }).getByRole("button").click();
    await expect(preview).toContainText("Last run");
    await page.goto(new URL(run!, page.url()).href);
    await expect(page.getByText("pinned", { exact: true })).toBeVisible();
  });
});

test("a nested schema is built in the form, and the draft is edited as YAML", async ({
  page,
  project,
}) => {
  const { keyboard } = page;
  const note = { type: ["string", "null"], "x-widget": "memo" };
  const document = chain("Trips", { id: "ask", type: "agent", config: { agent_id: "clerk" } });
  const input_schema = { type: "object", properties: { note } };
  const id = await project.edit(page, {
    ...document,
    nodes: document.nodes.with(0, { id: "start", type: "start", config: { input_schema } }),
    agents: { clerk: { instructions: "Greet {{ input." } },
  });
  const control = (label: string) => panel(page).getByLabel(label, { exact: true });
  const button = (name: string) => page.getByRole("button", { name, exact: true });

  await test.step("a list of objects, with a format and bounds, moved to the top", async () => {
    await canvasNode(page, "start").click();
    await button("Add field").click();
    await keyboard.type("legs");
    await choose(page, control("Type of legs"), "List");
    await choose(page, control("Type of each of legs"), "Object");
    await button("Add to each of legs").click();
    await keyboard.type("day");
    await control("Field day").locator("summary").click();
    await choose(page, control("Field day").getByLabel("Format"), "Date");
    await control("Field legs").locator("summary").first().click();
    await control("Most items").pressSequentially("4");
    await expectAccessible(page);
    await button("Move legs up").press("Enter");
    await expect(button("Move legs down")).toBeFocused();
    const day = { type: "string", format: "date" };
    const items = { type: "object", properties: { day }, required: ["day"] };
    await expect
      .poll(async () => Object.entries((await project.config(id, "start")).input_schema.properties))
      .toEqual([
        ["legs", { type: "array", items, maxItems: 4 }],
        ["note", note],
      ]);
  });

  await test.step("a problem in shared instructions leads to their field", async () => {
    await page
      .getByRole("button", { name: /\d problem/ })
      .first()
      .click();
    await page.getByRole("button", { name: /^Shared agent .+/ }).click();
    await expect(control("Instructions")).toBeFocused();
    await expect(control("Instructions")).toHaveAttribute("aria-invalid", "true");
  });

  await test.step("YAML names the line of an error, and what is applied can be undone", async () => {
    await button("Back to the workflow").click();
    await button("JSON").click();
    const dialog = page.getByRole("dialog");
    await dialog.getByRole("radio", { name: "YAML" }).click();
    await expect(dialog.getByRole("list")).toContainText(/Line \d\d+: /);
    await dialog.getByLabel("Document").click();
    await keyboard.press("ControlOrMeta+Home");
    await keyboard.type("description: Books a trip\nname: Twice\n");
    await keyboard.press("ControlOrMeta+Enter");
    await expect(dialog.getByRole("alert")).toContainText('Line 3 gives the key "name" a second');
    await expectAccessible(page);
    for (const key of ["Shift+ArrowUp", "Backspace", "ControlOrMeta+Enter"])
      await keyboard.press(key);
    await expect(control("Description")).toHaveValue("Books a trip");
    await keyboard.press("ControlOrMeta+z");
    await expect(control("Description")).toHaveValue("");
  });
});
