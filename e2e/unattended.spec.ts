import { expect, type Page } from "@playwright/test";
import { closeServices, startService } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { chain, test } from "./editor-fixture";
import { addNode, canvasNode, choose, expectSaved, panel } from "./editor-steps";

test.afterAll(closeServices);

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("a job that polls and keeps what is new is drawn, run, traced and reset", async ({
  page,
  project,
}) => {
  const replies = [{ status: "busy" }];
  const ready = { status: "ready", rows: [{ id: 1 }, { id: 2 }] };
  const service = await startService(() => ({ body: replies.shift() ?? ready }));
  const id = await project.edit(
    page,
    chain("Nightly", { id: "poll", type: "http", config: { url: service.url } }),
  );
  const field = (label: string) => panel(page).getByLabel(label, { exact: true });

  await canvasNode(page, "poll").click();
  await panel(page).getByRole("heading", { name: "Repeat" }).click();
  await field("Repeat until a rule holds").click();
  await field("Value to test").fill("poll.body.status");
  await field("Value of the comparison").fill("ready");
  await field("Every, in seconds").fill("0.1");
  await addNode(page, "Store");
  await choose(page, field("Operation"), "Keep what is new");
  await field("Key").fill("rows");
  await field("List").fill("poll.body.rows");
  await field("Field that identifies an item").fill("id");
  await addNode(page, "Make File");
  await field("Value of content").fill("{{ store.items }}");
  await addNode(page, "Wait");
  await choose(page, field("Wait for"), "A callback");
  await expect(panel(page)).toContainText("{{ run.callbacks.wait }}");
  await expectSaved(page);

  await project.api("POST", `/workflows/${id}/publish`, {});
  const run = await project.api("POST", `/workflows/${id}/executions`, {
    input: { message: "go" },
  });
  const steps = async () => (await project.api("GET", `/executions/${run.id}`)).steps;
  const stepOf = async (node: string) => (await steps()).find((it) => it.node_id === node);
  await expect
    .poll(async () => (await stepOf("wait"))?.status, { timeout: 30_000 })
    .toBe("waiting");
  for (const [node, text] of [
    ["poll", 'poll.body.status was the text "busy"'],
    ["store", "New: 2 of 2 items."],
    ["make-file", "report.xlsx"],
    ["wait", "It waits for a POST to its address."],
  ]) {
    await project.visit(page, `/runs/${run.id}?select=${(await stepOf(node)).id}`);
    await expect(page.getByText(text).first()).toBeVisible();
  }
  await fetch((await stepOf("wait")).input.url, { method: "POST", body: "done" });
  await expect.poll(async () => (await stepOf("end"))?.output).toEqual({ body: "done" });

  await project.visit(page, "/settings/store");
  const keys = page.getByRole("list", { name: "Keys" });
  await expect(keys).toContainText("2 items seen");
  const dialog = page.getByRole("dialog");
  const add = async (key: string) => {
    await press(page, "Add key");
    await dialog.getByLabel("Key").fill(key);
    await dialog.getByLabel("Value").fill("A-17");
    await press(page, "Save key");
  };
  await add("cursor");
  await expect(keys).toContainText('"A-17"');
  await add("rows");
  await expect(dialog).toContainText("already has the key");
  await press(page, "Cancel");
  await expectAccessible(page);
  await press(page, "Actions for rows");
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await press(page, "Delete key");
  await expect(keys.getByRole("listitem")).toHaveCount(1);
});

test("a task is reassigned, and its rejection reaches the failure workflow", async ({
  page,
  project,
}) => {
  const alert = await project.create(chain("Alert"), { published: true });
  await project.visit(page, "/settings/failures");
  await choose(page, page.getByLabel("Workflow to run"), "Alert");
  await expect(page.getByLabel("Workflow to run")).toHaveText("Alert");

  const document = chain("Pay", { id: "ask", type: "human_task", config: { title: "Pay it?" } });
  document.nodes.push({ id: "stop", type: "fail", config: { message: "It was not paid." } });
  document.edges.push({ source: "ask", target: "stop", branch: "rejected" });
  const id = await project.create(document, { published: true });
  await project.api("POST", `/workflows/${id}/executions`, {
    input: { message: "go" },
    wait: true,
  });
  await project.visit(page, "/tasks");
  await page.getByRole("link", { name: /Pay it/ }).click();
  await press(page, "Reassign");
  await page.getByLabel("New assignee").fill("group:Nobody");
  await press(page, "Reassign task");
  await expect(page.getByRole("dialog")).toContainText("No member of this project is in the group");
  await page.getByLabel("New assignee").fill("builder");
  await press(page, "Reassign task");
  await page.getByRole("link", { name: /Pay it.*For the builders/ }).click();
  await press(page, "Reject");

  const reports = async () => (await project.api("GET", `/workflows/${alert}/executions`)).data;
  await expect.poll(reports).toHaveLength(1);
  const { input } = await project.api("GET", `/executions/${(await reports())[0].id}`);
  expect(input.message).toBe('"Pay" failed: It was not paid.');
});
