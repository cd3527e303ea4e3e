import { expect } from "@playwright/test";
import { startModelServer } from "@/test/model-server";
import { expectAccessible } from "./accessibility";
import { chain, test } from "./editor-fixture";
import * as steps from "./editor-steps";
import { addNode, canvasNode, panel } from "./editor-steps";

const SUPER_AGENT = { id: "desk", type: "orchestrator" };

test("a new workflow is drawn, tried and published, with its values typed", async ({
  page,
  project,
}) => {
  await project.visit(page);
  await steps.newWorkflow(page, "Parking");
  await expectAccessible(page);
  await steps.removeStartField(page, "message");
  await steps.addStartField(page, "city", { description: "Where to park" });
  await expectAccessible(page);
  await steps.addSetNode(page, { where: "In ", euros: 12.5 });
  await panel(page).getByRole("button", { name: "Insert a reference" }).click();
  await page.getByRole("option", { name: "input.city" }).click();
  await expect(panel(page).getByLabel("Value of where")).toBeFocused();
  await page.keyboard.type("!");

  await page.getByRole("button", { name: "Test run" }).click();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByText("is required")).toBeVisible();
  await page.getByRole("textbox", { name: "City", exact: true }).fill("Berlin");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByRole("group", { name: "Output" })).toContainText("In Berlin!");
  await expect(canvasNode(page, "set").getByRole("img", { name: "Succeeded" })).toBeVisible();
  await page.getByRole("list", { name: "Steps" }).getByRole("button", { name: "Set" }).click();
  await expect(page.getByRole("list", { name: "Steps" })).toContainText("12.5");
  await expectAccessible(page);

  await steps.describeWorkflow(page, "What parking costs in a city.");
  await steps.publish(page);
  const id = page.url().split("/").at(-1);
  const run = await project.api("POST", `/workflows/${id}/executions`, {
    input: { city: "Rome" },
    wait: true,
  });
  expect(run.output).toEqual({ where: "In Rome!", euros: 12.5 });
  await page.getByRole("link", { name: "Open in the Debugger" }).click();
  await page.waitForURL(/\/runs\/[\w-]+/);
});

test("Start's form keeps the keywords that it does not show", async ({ page, project }) => {
  const size = { type: "integer", minimum: 1 };
  const input_schema = { type: "object", additionalProperties: false, properties: { size } };
  const document = chain("Sizes");
  const id = await project.edit(page, {
    ...document,
    nodes: document.nodes.with(0, { id: "start", type: "start", config: { input_schema } }),
  });
  await canvasNode(page, "start").click();
  await panel(page).getByLabel("Name of field 1").fill("count");
  await panel(page).getByLabel("Required").click();
  await panel(page).locator("summary", { hasText: "minimum" }).click();
  await panel(page).getByLabel("Choices").pressSequentially("1\n20");
  await panel(page).getByLabel("Default").fill("20");
  const count = { ...size, enum: [1, 20], default: 20 };
  await expect
    .poll(() => project.config(id, "start"))
    .toEqual({ input_schema: { ...input_schema, required: ["count"], properties: { count } } });
  await panel(page).getByRole("radio", { name: "JSON" }).click();
  await expect(panel(page).getByLabel("Config as JSON")).toHaveValue(/"minimum": 1/);
});

test("changing a node's id rewrites the references to it", async ({ page, project }) => {
  const rate = { id: "a", type: "set", config: { values: { rate: 1 } } };
  const user = { id: "b", type: "set", config: { values: { text: "Rate: {{ a.rate }}" } } };
  const id = await project.edit(page, chain("Renamed", rate, user));
  await canvasNode(page, "a").click();
  const field = panel(page).getByLabel("Id", { exact: true });
  for (const [wanted, refusal] of [
    ["b", "Another node has"],
    ["input", "is reserved"],
  ]) {
    await field.fill(wanted!);
    await field.press("Enter");
    await expect(panel(page).getByRole("alert")).toContainText(refusal!);
  }
  await field.fill("find-rate");
  await field.press("Enter");
  await expect
    .poll(() => project.config(id, "b"))
    .toEqual({ values: { text: "Rate: {{ find-rate.rate }}" } });
  await expect(field).toBeFocused();
});

test("problems block publishing, and each leads to its field", async ({ page, project }) => {
  const typo = {
    id: "set",
    type: "set",
    config: { values: { fine: 1, city: "{{ inptu.city }}" } },
  };
  const slow = {
    id: "http",
    type: "http",
    config: { url: "http://127.0.0.1/", timeout_seconds: -1 },
  };
  await project.edit(page, chain("Faulty", typo, slow));
  await page.getByRole("button", { name: "Publish" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("button", { name: "Publish" })).toBeDisabled();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "inptu" }).click();
  await expect(panel(page).getByLabel("Value of city")).toBeFocused();
  await expect(panel(page).getByRole("alert")).toContainText('Did you mean "input"?');
  await panel(page).getByLabel("Value of city").fill("{{ input.message }}");

  await page.getByRole("button", { name: "1 problem" }).click();
  await page
    .getByRole("list", { name: "Problems" })
    .getByRole("button", { name: "timeout" })
    .click();
  const timeout = panel(page).getByLabel("Timeout in seconds");
  await expect(timeout).toBeFocused();
  await expectAccessible(page);
  await timeout.fill("5");
  await expect(page.getByText("No problems")).toBeVisible();
  await timeout.fill("5x");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("not a number");
  await page.getByRole("button", { name: "Discard the text" }).click();
  await expect(timeout).toHaveValue("5");
});

test("a capability that is switched off is not offered to the model", async ({ page, project }) => {
  const model = await startModelServer(() => ({ text: "Nothing to do." }));
  try {
    await project.api("POST", `/projects/${project.id}/llm-configs`, {
      name: "Scripted",
      base_url: model.url,
      model: "scripted",
    });
    await project.create({ ...chain("Leave"), description: "Days left." }, { published: true });
    await project.create(chain("Rates"), { published: true });
    await project.create(chain("Other desk", SUPER_AGENT), { published: true });
    await project.create(chain("Sketch"));
    const config = { disabled_capability_ids: ["long-gone"] };
    const id = await project.edit(page, chain("Desk", { ...SUPER_AGENT, config }));
    await canvasNode(page, "desk").click();
    const row = (name: string) => panel(page).getByRole("switch", { name });
    await expect(row("Leave")).toContainText("callable");
    await expect(row("Other desk")).toContainText("contains an orchestrator");
    await expect(row("Sketch")).toContainText("not published");
    await expect(row("Sketch")).toBeDisabled();
    await expectAccessible(page);

    await panel(page).getByRole("button", { name: "Remove long-gone" }).click();
    await row("Rates").click();
    await expect(row("Rates")).toContainText("off");
    await page.getByRole("button", { name: "Test run" }).click();
    await page.getByRole("textbox", { name: "Message", exact: true }).fill("Hello");
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await expect(page.getByRole("group", { name: "Output" })).toContainText("Nothing to do.");
    expect(model.requests[0]!.toolNames.filter((name) => name.startsWith("uc_"))).toEqual([
      "uc_leave",
    ]);

    await panel(page).getByRole("button", { name: "Leave, as the model sees it" }).click();
    await expect(page.getByRole("dialog")).toContainText("Days left.");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await panel(page).getByLabel("Search workflows").fill("rates");
    await expect(row("Leave")).toBeHidden();
    await row("Rates").click();
    await expect.poll(() => project.config(id, "desk")).toEqual({});
  } finally {
    await model.close();
  }
});

test("an Agent asks for a model, labels the offline planner and takes picked workflows", async ({
  page,
  project,
}) => {
  const leave = await project.create(chain("Leave"), { published: true });
  const id = await project.edit(page, chain("Helper"));
  await addNode(page, "Agent");
  await expect(panel(page).getByText("This project has no model yet")).toBeVisible();
  await panel(page).getByRole("button", { name: "Add workflow" }).click();
  await page.getByRole("option", { name: "Leave" }).click();
  await expect.poll(() => project.config(id, "agent")).toEqual({ tool_workflow_ids: [leave] });

  await project.api("POST", `/projects/${project.id}/llm-configs`, {
    name: "Local",
    api: "offline",
  });
  await canvasNode(page, "end").click();
  await canvasNode(page, "agent").click();
  await expect(panel(page).getByText("not a language model")).toBeVisible();
  await expectAccessible(page);
});

test("a test run shows the step that is running, and can be stopped", async ({ page, project }) => {
  const model = await startModelServer(() => ({ chunks: [], end: "hang" }));
  try {
    await project.api("POST", `/projects/${project.id}/llm-configs`, {
      name: "Silent",
      base_url: model.url,
      model: "scripted",
    });
    await project.edit(page, chain("Slow", { id: "ask", type: "agent" }));
    await page.getByRole("button", { name: "Test run" }).click();
    await page.getByRole("textbox", { name: "Message", exact: true }).fill("Hello");
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(canvasNode(page, "ask").getByRole("img", { name: "Running" })).toBeVisible();
    await page.getByRole("button", { name: "Stop" }).click();
    await expect(page.getByRole("group", { name: "Result" }).getByRole("status")).toHaveText(
      "Cancelled",
    );
  } finally {
    await model.close();
  }
});

test("a failed test run names the cause and leads to its node", async ({ page, project }) => {
  await project.edit(page, chain("Failing"));
  await canvasNode(page, "end").click();
  await panel(page).getByRole("radio", { name: "One value" }).click();
  await panel(page).getByLabel("Value of the output").fill("{{ vars.missing }}");
  await canvasNode(page, "start").click();
  await page.getByRole("button", { name: "Test run" }).click();
  await page.getByRole("textbox", { name: "Message", exact: true }).fill("Hello");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("group", { name: "Result" }).getByRole("alert")).toContainText(
    "vars.missing",
  );
  await page.getByRole("button", { name: "Show the node" }).click();
  await expect(panel(page).getByLabel("Value of the output")).toBeVisible();
  await expectAccessible(page);
});
