import { expect, type Page } from "@playwright/test";
import { type ModelServer, startModelServer } from "@/test/model-server";
import { closeServices, startService } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { createProject, delegate, line } from "./debugger-project";
import { test } from "./product-fixture";

const PHONE = { width: 375, height: 667 };

let model: ModelServer;

test.beforeAll(async () => {
  model = await startModelServer(delegate);
});

test.afterAll(() => Promise.all([model.close(), closeServices()]));

const tabs = (page: Page) => page.getByRole("navigation", { name: "Project" });

async function expectFits(page: Page): Promise<void> {
  for (const part of [page.getByRole("banner"), page.getByRole("main")])
    await expect.poll(() => part.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
}

test("a member on a phone finds the front door, their own requests, and plain words for an outage", async ({
  browser,
  product,
}) => {
  const project = await createProject(product, model.url);
  const { url } = await startService(() => ({ status: 503 }));
  const payslip = await project.publish(
    line("Payslip", [{ id: "ask", type: "http", config: { url, method: "POST" } }]),
  );
  await project.run(project.desk, "Somebody else's");
  const invitation = await project.api(`/projects/${project.id}/invitations`, { role: "member" });
  const page = await browser.newPage({ viewport: PHONE });
  await page.goto(invitation.url);
  await page.getByLabel("Name").fill("Newcomer");
  await page.getByLabel("Email").fill(`${project.id}@example.com`);
  await page.getByLabel("Password", { exact: true }).fill("another long password");
  await page.getByRole("button", { name: "Create account and join" }).click();

  await page.getByRole("button", { name: /Desk/ }).click();
  await expect(page.getByRole("menuitemradio")).toHaveText(["Desk"]);
  await page.goto(`${project.url}/chat?workflow=${payslip}`);
  await page.getByRole("textbox", { name: "Message" }).fill("For March");
  await page.getByRole("button", { name: "Send" }).click();
  await expect(page.getByRole("article")).toContainText("A service that it needs is unavailable");

  await tabs(page).getByRole("link", { name: "Runs" }).click();
  const rows = page.getByRole("table", { name: "Runs" }).locator("tbody tr");
  await expect(rows).toHaveText([/Failed.*Payslip/]);
  await expectFits(page);
  await expectAccessible(page);
  await rows.getByRole("link").click();
  await expect(page.getByRole("group", { name: "Input" })).toContainText("For March");
  await expect(page.getByRole("region", { name: "Result" })).toContainText(
    "A service that it needs",
  );
  await expect(page.getByRole("main")).not.toContainText("HTTP");
  await expectAccessible(page);
  await page.close();
});

test("every page is in reach at every width, and Back finds its place", async ({
  page,
  product,
  consoleErrors: errors,
}) => {
  const project = await createProject(product, model.url);
  const echo = await project.publish(line("Echo", []));
  for (let index = 0; index < 30; index++) await project.run(echo, `Number ${index}`);
  await project.run(project.desk);
  await page.setViewportSize({ width: 1920, height: 700 });
  await page.goto(project.runs);

  await test.step("what the bar has no room for is under More", async () => {
    const all = await tabs(page).locator("a").allTextContents();
    for (const width of [1536, 1280, 1024, 640, 320, PHONE.width]) {
      await page.setViewportSize({ width, height: PHONE.height });
      await expectFits(page);
      const shown = await tabs(page).getByRole("link").allInnerTexts();
      if (shown.length === all.length) continue;
      await tabs(page).getByRole("button", { name: "More" }).click();
      await expect(page.getByRole("menuitem")).toHaveText(all.slice(shown.length));
      await page.keyboard.press("Escape");
    }
    for (const tab of await tabs(page).getByRole("link").all()) {
      const { width, height } = (await tab.boundingBox())!;
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    }
    await expectAccessible(page);
  });

  await test.step("Back returns to the row that was opened", async () => {
    const oldest = page.getByRole("row", { name: /Number 0/ }).getByRole("link");
    await oldest.click();
    await expect(page.getByRole("tree")).toBeVisible();
    await expect(page.getByRole("heading", { level: 1 })).toBeInViewport();
    expect((await page.getByRole("searchbox").boundingBox())!.width).toBeGreaterThan(250);
    await page.goBack();
    await expect(oldest).toBeInViewport();
    await expect(oldest).toBeFocused();
  });

  await test.step("a replay says why it wrote no memory", async () => {
    const body = { input: { message: "Leave, and Berlin?" }, wait: true, user_id: "ann" };
    const door = await project.publish(
      line("Door", [{ id: "door", type: "orchestrator", config: { memory_enabled: true } }]),
    );
    const run = await project.api(`/workflows/${door}/executions`, body);
    const replay = await project.api(`/executions/${run.id}/replay`, { wait: true });
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.goto(`${project.runs}/${replay.id}`);
    await page.getByRole("tab", { name: /^Memory/ }).click();
    await expect(page.getByRole("tabpanel")).toContainText(
      "A replay or a test never writes memory.",
    );
  });
  expect(errors).toEqual([]);
});
