import { expect, type Page } from "@playwright/test";
import { type ModelServer, type Script, startModelServer } from "@/test/model-server";
import { expectAccessible } from "./accessibility";
import { createProject, type DebuggerProject, delegate, line, TRIAGE } from "./debugger-project";
import { test } from "./product-fixture";

let model: ModelServer;
let script: Script;
let project: DebuggerProject;

test.beforeAll(async () => {
  model = await startModelServer((request) => script(request));
});

test.afterAll(() => model.close());

test.beforeEach(async ({ product, consoleErrors: _watched }) => {
  script = delegate;
  project = await createProject(product, model.url);
});

/** For tests that ask for a missing page or cut the network, which the browser itself reports. */
function allowFailedRequests(consoleErrors: string[]) {
  const others = consoleErrors.filter((text) => !text.startsWith("Failed to load resource"));
  consoleErrors.splice(0, Infinity, ...others);
}

const row = (page: Page, name: string) => page.getByRole("treeitem", { name });
const selected = (page: Page) => page.getByRole("treeitem", { selected: true });
const details = (page: Page) => page.getByRole("region", { name: "Details" });
const header = (page: Page) => page.getByRole("main").locator("header");
const listed = (page: Page) => page.getByRole("table", { name: "Runs" }).locator("tbody tr");
const items = (page: Page, name: string) => page.getByRole("list", { name }).locator("> li");
const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

/** The start time is drawn in the browser alone, so it shows that the page is ready for input. */
async function openRun(page: Page, url: string) {
  await page.goto(url);
  await expect(header(page).locator("time")).toHaveText(/just now|ago/);
}

async function pick(page: Page, filter: string, option: string) {
  await page.getByRole("combobox", { name: filter }).click();
  await page.getByRole("option", { name: option }).click();
}

/** Starts Desk, and holds the model's answer back once the children have run. */
async function startHeld() {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  let asked = () => {};
  const held = new Promise<void>((resolve) => (asked = resolve));
  script = async (request) => {
    if (request.toolResults.length === 0) return delegate(request);
    asked();
    await released;
    return delegate(request);
  };
  const run = await project.run(project.desk, undefined, { wait: false });
  await held;
  return { ...run, release };
}

test("a run opens on its Super Agent, with what it saw, called, said and spent", async ({
  page,
}) => {
  await openRun(page, (await project.run(project.desk)).url);
  await expect(selected(page)).toContainText("Receptionist");
  await expect(header(page)).toContainText("2,000 in · 200 out");
  await expect(header(page)).toContainText("$0.006");
  await expect(items(page, "capabilities_visible")).toHaveText([
    /Leave.*v1.*1 call/,
    /Rates.*1 call/,
  ]);
  const unfinished = items(page, "capabilities_skipped").filter({ hasText: "Unfinished" });
  await expect(unfinished).toContainText(/not published.*Publish it/);
  await expect(unfinished.getByRole("link")).toHaveAttribute("href", new RegExp(project.draft));
  await expectAccessible(page);

  await openTab(page, "Child runs");
  await expect(items(page, "Calls")).toHaveText([/Leave.*E-7.*days_left: 12/, /Berlin.*euros: 62/]);
  await expectAccessible(page);

  await openTab(page, "Input / Output");
  await expect(details(page).locator("strong")).toHaveText("12 days");
  await expect(page.getByRole("group", { name: "Effective limits" })).toContainText(
    "Model turns20",
  );
  await expectAccessible(page);

  await openTab(page, "Transcript");
  await openRun(page, page.url());
  const second = items(page, "Turns").nth(1);
  await expect(second).toContainText(/1,000 in · 100 out.*\$0\.003.*You have 12 days left/);
  await second.getByRole("button", { name: "Request as sent" }).click();
  await expect(second).toContainText(/messages: \[ 5 items \].*Be brief.*tools: \[ 4 items \]/s);
  await expectAccessible(page);
});

test("the list and a run follow it while the model holds its reply back", async ({ page }) => {
  await page.goto(project.runs);
  await expect(page.getByText("No runs yet")).toBeVisible();
  const { release } = await startHeld();
  await expect(listed(page)).toHaveText([/Running.*Desk.*Leave, and Berlin\?/]);
  await listed(page).click();
  await openTab(page, "Transcript");
  await expect(details(page)).toContainText("Waiting for the model");
  await expect(row(page, "Turn 2")).toHaveAccessibleName(/Running/);
  await expectAccessible(page);

  release();
  await expect(details(page)).toContainText("You have 12 days left.");
  await expect(header(page).getByRole("status")).toHaveText("Succeeded");
  await expect(row(page, "End")).toHaveAccessibleName(/Succeeded/);
  await expect(page.getByRole("button", { name: "Cancel run" })).toHaveCount(0);
});

test("a call links to its child's page, and the child back to that very call", async ({ page }) => {
  await openRun(page, (await project.run(project.desk)).url);
  await openTab(page, "Child runs");
  await page.getByRole("link", { name: "Open run of Rates" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Rates");
  await expect(page).toHaveTitle("Run of Rates · Switchboard");
  await expectAccessible(page);
  await page.goBack();
  await expect(page.getByRole("tab", { selected: true })).toContainText("Child runs");
  await page.goForward();

  await page.getByRole("navigation", { name: "Breadcrumb" }).getByText("Desk").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Desk");
  await expect(selected(page)).toContainText("Rates");
  await expect(page.getByRole("group", { name: "Arguments" })).toContainText("Berlin");
});

test("the keyboard unfolds a child in place, and the address keeps the place", async ({ page }) => {
  await openRun(page, (await project.run(project.desk)).url);
  await page.getByRole("tree").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight"])
    await page.keyboard.press(key);
  await expect(row(page, "Count days")).toBeVisible();
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await openRun(page, page.url());
  await expect(selected(page)).toContainText("Count days");
  await expect(page.getByRole("group", { name: "Output" })).toContainText("days_left: 12");

  await row(page, "Leave").locator("[data-fold]").click();
  await expect(row(page, "Count days")).toHaveCount(0);
  await expect(selected(page)).toContainText("Leave");
});

test("refused calls are shown with their reasons, and link to no run", async ({ page }) => {
  const calls = [{ name: "uc_rates", arguments: {} }, { name: "uc_weather" }];
  script = ({ toolResults }) => (toolResults.length > 0 ? { text: "Sorry." } : { calls });
  await openRun(page, (await project.run(project.desk)).url);
  await expect(items(page, "capabilities_visible")).toHaveText([/not called/, /1 refused/]);
  await expect(row(page, "uc_weather")).toHaveAccessibleName(/Refused/);
  await openTab(page, "Child runs");
  await expect(items(page, "Calls")).toHaveText([
    /Refused.*invalid_arguments.*city/s,
    /Refused.*unknown_tool.*uc_leave, uc_rates/s,
  ]);
  await expect(items(page, "Calls").getByRole("link")).toHaveCount(0);
  await expectAccessible(page);
});

test("own and total usage are told apart, and warnings head the page", async ({ page }) => {
  await project.publish(line("Writer", [{ id: "write", type: "agent" }]));
  const boss = { id: "boss", type: "orchestrator", config: { max_iterations: 1 } };
  const calls = [{ name: "uc_writer", arguments: { message: "Write" } }];
  script = ({ toolNames, toolResults }) =>
    toolNames.length > 0
      ? { calls, usage: { input: 3, output: 2 } }
      : { text: "Done.", usage: { input: toolResults.length > 0 ? 3 : 98, output: 2 } };
  await openRun(page, (await project.run(await project.publish(line("Boss", [boss])))).url);
  await expect(header(page)).toContainText("110 total · 10 own");
  await expect(header(page).getByRole("list", { name: "Warnings" })).toContainText(
    "max_iterations",
  );
  await expectAccessible(page);
});

test("a failed run opens on its cause, and branches and skips are shown", async ({ page }) => {
  const triage = await project.publish(TRIAGE);
  await openRun(page, (await project.run(triage, "This is urgent")).url);
  await expect(selected(page)).toContainText("Page somebody");
  await expect(details(page).getByRole("alert")).toContainText("vars.phone");
  await expectAccessible(page);

  await openRun(page, (await project.run(triage, "No hurry")).url);
  await expect(row(page, "Is it urgent?")).toContainText("→ else");
  await expect(row(page, "Page somebody")).toHaveAccessibleName(/Skipped/);
});

test("a model's failure opens on the transcript that led to it", async ({ page }) => {
  script = () => ({ status: 400, error: "This model is retired." });
  await openRun(page, (await project.run(project.desk)).url);
  await expect(items(page, "Turns")).toHaveText([/Leave, and Berlin\?.*This model is retired/s]);
});

test("cancelling ends the run and hangs up on the model", async ({ page }) => {
  await openRun(page, (await startHeld()).url);
  await page.getByRole("button", { name: "Cancel run" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Cancel run" }).click();
  await expect(header(page).getByRole("status")).toHaveText("Cancelled");
  await expect(row(page, "Turn 2")).toHaveAccessibleName(/Cancelled/);
  await expect.poll(() => model.requests.at(-1)?.aborted).toBe(true);
});

test("a run goes on when its page is closed, and reopening shows all of it", async ({
  page,
  context,
}) => {
  const { id, url, release } = await startHeld();
  const first = await context.newPage();
  await first.goto(url);
  await expect(header(first).getByRole("status")).toHaveText("Running");
  await first.close();
  release();
  await expect.poll(async () => (await project.api(`/executions/${id}`)).status).toBe("succeeded");

  await openRun(page, url);
  const names = ["Desk", "Start", "Receptionist", "Turn 1", "Leave", "Rates", "Turn 2", "End"];
  await expect(page.getByRole("treeitem", { name: "Succeeded" })).toContainText(names);
});

test("a step that was in flight at a crash shows its second attempt", async ({ page, product }) => {
  const { url, release } = await startHeld();
  await product.restart();
  release();
  await page.goto(url);
  await expect(row(page, "Receptionist")).toHaveAccessibleName(/attempt 2.*Succeeded/);
  await expect(details(page)).toContainText("Attempt 2");
});

test("markup in names, inputs and answers stays text", async ({ page }) => {
  const markup = '<img src="/planted" onerror="alert(1)"><b>bold</b>';
  script = () => ({ text: markup });
  const agent = { id: "agent", type: "agent", config: { name: markup } };
  await project.run(await project.publish(line(markup, [agent])), markup, { user_id: markup });
  const planted = page.getByRole("main").locator("img, b");

  await page.goto(project.runs);
  await expect(listed(page).getByText(markup, { exact: true })).toHaveCount(3);
  await expect(planted).toHaveCount(0);
  await listed(page).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(items(page, "Turns").getByText(markup, { exact: true })).toHaveCount(2);
  await expect(planted).toHaveCount(0);
});

test("a long run draws only the rows in view, and a huge value only its start", async ({
  page,
}) => {
  const sets = Array.from({ length: 500 }, (_, index) => ({ id: `set-${index}`, type: "set" }));
  const long = await project.publish(line("Long", sets));
  await openRun(page, (await project.run(long, "word ".repeat(200_000))).url);
  await expect(
    details(page).getByRole("button", { name: /997,000 characters left/ }),
  ).toBeVisible();
  await page.getByRole("tree").press("End");
  await expect(row(page, "set-499")).toBeInViewport();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(60);
});

test("the list hides children, keeps its filters in the address, and loads more", async ({
  page,
}) => {
  await project.run(project.desk);
  const triage = await project.publish(TRIAGE);
  await project.run(triage, "urgent");
  await page.goto(project.runs);
  await expect(listed(page)).toHaveText([/Failed.*Triage/, /Succeeded.*Desk.*2,200/]);
  await expectAccessible(page);

  await page.getByRole("switch", { name: "Show child runs" }).click();
  await expect(listed(page)).toHaveCount(4);
  await pick(page, "Workflow", "Rates");
  await page.reload();
  await expect(listed(page)).toHaveText([/Rates.*Agent call/]);
  await pick(page, "Status", "Failed");
  await expect(page.getByText("No runs match these filters")).toBeVisible();
  await page.getByRole("button", { name: "Clear filters" }).click();

  for (let count = 0; count < 50; count++) await project.run(triage, "No hurry");
  await expect(listed(page)).toHaveCount(50);
  await page.getByRole("button", { name: "Load more" }).click();
  await expect(listed(page)).toHaveCount(52);
});

test("a page that loses the server says so, and catches up", async ({ page, consoleErrors }) => {
  const { url, release } = await startHeld();
  await openRun(page, url);
  await page.route("**/api/v1/**", (route) => route.abort());
  await expect(header(page).getByRole("alert")).toContainText("not up to date");
  release();
  await page.unrouteAll();
  await expect(header(page).getByRole("status")).toHaveText("Succeeded");
  await expect(header(page).getByRole("alert")).toHaveCount(0);
  allowFailedRequests(consoleErrors);
});

test("a run is not found under another project", async ({ page, product, consoleErrors }) => {
  const { id } = await project.run(project.desk);
  const other = await createProject(product, model.url);
  expect((await page.goto(`${other.runs}/${id}`))?.status()).toBe(404);
  allowFailedRequests(consoleErrors);
});
