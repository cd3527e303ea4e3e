import { expect, type Locator, type Page } from "@playwright/test";
import { byPurpose, end, fields, graph, line, start, superAgent } from "@/test/documents";
import { type ModelServer, startModelServer } from "@/test/model-server";
import { expectAccessible } from "./accessibility";
import { createProject, type DebuggerProject, delegate } from "./debugger-project";
import { test } from "./product-fixture";
import { ACCOUNT } from "./session";

const REFUND = graph(
  "Refund",
  [
    start(),
    {
      id: "review",
      type: "human_task",
      config: {
        title: "Refund {{ input.message }}",
        description: "It came **broken**. <i>Twice</i>",
        form: fields({ euros: { type: "number", maximum: 100 }, "note?": "string" }),
        timeout_hours: 72,
      },
    },
    end("{{ review }}"),
  ],
  ["start > review > end"],
);

let model: ModelServer;
let project: DebuggerProject;

test.beforeAll(async () => {
  model = await startModelServer(byPurpose({ turn: delegate }));
});

test.afterAll(() => model.close());

test.beforeEach(async ({ product, consoleErrors: _watched }) => {
  project = await createProject(product, model.url);
});

const press = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true }).click();

test("a task outlives a killed server, and is approved in the inbox on a phone", async ({
  page,
  product,
}) => {
  expect((await project.api(`/projects/${project.id}/members`)).data).toEqual([
    {
      user_id: expect.any(String),
      by_rules: false,
      name: ACCOUNT.name,
      email: ACCOUNT.email,
      role: "admin",
      instance_admin: true,
      attributes: {},
      groups: [],
    },
  ]);
  const refund = await project.publish(REFUND);
  await project.run(refund, "order 8");
  const run = await project.run(refund, "order 7");
  await product.restart();

  await page.setViewportSize({ width: 375, height: 667 });
  await page.goto(`${project.url}/tasks`);
  await expect(page.getByRole("link", { name: /^Tasks 2 open/ })).toBeVisible();
  await page.getByRole("link", { name: /Refund order 7/ }).click();
  const task = page.getByRole("group", { name: "Refund order 7" });
  await expect(task).toContainText(/Due in 3 days.*It came broken. <i>Twice<\/i>/);
  await task.getByLabel("Euros").fill("250");
  await press(task, "Approve");
  await expect(task.getByLabel("Euros")).toHaveAccessibleDescription(/100/);
  await expect(task.getByRole("button", { name: "Approve" })).toBeEnabled();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await task.getByLabel("Euros").fill("40");
  await press(task, "Approve");

  await expect(task).toContainText(`Approved by ${ACCOUNT.name}`);
  await expect(page.getByRole("link", { name: /^Tasks 1 open/ })).toBeVisible();
  await expect
    .poll(() => project.api(`/executions/${run.id}`))
    .toMatchObject({
      status: "succeeded",
      output: { decision: "approved", values: { euros: 40 }, by: ACCOUNT.email },
    });

  // Somebody else gets to the other one while this reader's answer is on its way.
  await page.getByRole("link", { name: "Next: Refund order 8" }).click();
  const other = page.getByRole("group", { name: "Refund order 8" });
  await other.getByLabel("Euros").fill("5");
  const [{ id }] = (await project.api(`/projects/${project.id}/tasks`)).data;
  await page.route(
    page.url(),
    async (route) => {
      await project.api(`/tasks/${id}/complete`, { decision: "approved", values: { euros: 9 } });
      await route.continue();
    },
    { times: 1 },
  );
  await press(other, "Reject");
  await expect(other).toContainText(/Approved by .*answered while you had it open.*Euros9/);

  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole("link", { name: "Open the run" }).click();
  await expect(page.getByRole("tabpanel", { name: "Task" })).toContainText(/order 8.*Euros9/);
});

test("in chat one call is approved and another rejected, and Stop withdraws a task", async ({
  page,
}) => {
  const careful = await project.publish(
    line("Careful", [superAgent({ approval_capability_ids: ["leave", "rates"] })]),
  );
  const chat = `${project.url}/chat`;
  const say = async (workflow: string, message: string) => {
    await page.goto(`${chat}?workflow=${workflow}`);
    await page.getByRole("textbox", { name: "Message" }).fill(message);
    await press(page, "Send");
  };
  const turn = page.getByRole("article");
  const leave = turn.getByRole("group", { name: /Leave/ });
  const rates = turn.getByRole("group", { name: /Rates/ });

  await say(careful, "Leave, and Berlin?");
  await expect(leave).toContainText("EmployeeE-7");
  await page.reload();
  await press(leave, "Approve");
  await expect(rates).toContainText("CityBerlin");
  await press(rates, "Reject");

  await expect(turn).toContainText("You have 12 days left");
  await expect(leave).toContainText(/Approved by.*EmployeeE-7/);
  await expect(rates).toContainText(/Rejected by.*CityBerlin/);
  const [approved, rejected] = model.requests.findLast((it) => it.purpose === "turn")!.toolResults;
  expect(approved).toContain("days_left");
  expect(rejected).toMatch(/rejected/i);
  await page.getByRole("link", { name: "Open in Debugger" }).click();
  await page.getByRole("tab", { name: /Child runs/ }).click();
  await expect(page.getByRole("list", { name: "Calls" })).toContainText(/Approved by.*Rejected by/);

  await say(await project.publish(REFUND), "order 9");
  await expect(turn.getByLabel("Euros")).toBeVisible();
  await press(page, "Stop");
  await expect(turn).toContainText(/Refund order 9Withdrawn.*Stopped/);
});
