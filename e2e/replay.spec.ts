import { expect, type Page } from "@playwright/test";
import { startModelServer } from "@/test/model-server";
import { closeServices, startService } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { chain, test } from "./editor-fixture";

test.afterAll(closeServices);

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const row = (page: Page, name: string) =>
  region(page, "Steps").getByRole("button", { name: new RegExp(`^${name} .*Original:`) });
const start = (page: Page, name = "Replay") =>
  page.getByRole("dialog").getByRole("button", { name, exact: true }).click();

async function choose(page: Page, field: string, option: string): Promise<void> {
  await page.getByRole("combobox", { name: field }).click();
  await page.getByRole("option", { name: option }).click();
}

const filing = (url: string, subject = "{{ input.message }}") => ({
  id: "file",
  type: "http",
  config: { name: "File it", method: "POST", base_url: url, url: "/tickets", body: { subject } },
});

test("a replayed run that filed a ticket files no second one", async ({ page, project }) => {
  // The NUL is there for the digests, as PostgreSQL's JSON operators refuse one.
  const desk = await startService(() => ({ body: { ticket: "T-41", note: "a\0b \\u" } }));
  const model = await startModelServer(({ toolResults }) =>
    toolResults.length > 0
      ? { text: "I filed ticket T-41." }
      : { calls: [{ name: "uc_tickets", arguments: { message: "The printer is on fire" } }] },
  );
  const connection = { name: "Scripted", base_url: model.url, model: "scripted-1", default: true };
  await project.api("POST", `/projects/${project.id}/llm-configs`, connection);
  await project.create(chain("Tickets", filing(desk.url)), { published: true });
  const config = { name: "Receptionist", approval_capability_ids: ["tickets"] };
  const door = await project.create(chain("Desk", { id: "agent", type: "orchestrator", config }), {
    published: true,
  });
  const input = { message: "Help" };
  const run = await project.api("POST", `/workflows/${door}/executions`, { input, wait: false });
  await project.visit(page, `/runs/${run.id}`);
  await page.getByRole("treeitem", { name: /tickets/i }).click();
  await button(page, "Approve").click();

  await button(page, "Replay").click();
  expect(desk.requests).toHaveLength(1);
  await expectAccessible(page);
  await start(page);
  await expect(region(page, "Waiting").getByRole("button", { name: "Approve" })).toBeVisible();
  await button(page, "Approve").click();
  await expect(region(page, "Replay").getByRole("status")).toContainText("Succeeded");
  await expect(region(page, "Outputs")).toContainText("The output is the same.");
  await expect(row(page, "Tickets")).toContainText("Same");
  await expect(row(page, "Receptionist")).toContainText("Same");
  expect(desk.requests).toHaveLength(1);
  await row(page, "Tickets").click();
  await expect(region(page, "Steps")).toContainText("T-41");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Compare the child runs" }).click();
  await expect(row(page, "File it")).toContainText(/Same.*recorded/);
  await page.goBack();
  await expect(row(page, "Receptionist")).toBeVisible();

  await page.getByRole("link", { name: "Trace of the replay" }).click();
  await page.getByRole("link", { name: "an earlier run" }).click();
  await expect(page).toHaveURL(new RegExp(`/runs/${run.id}$`));
  await button(page, "1 replay").click();
  await page.getByRole("list", { name: "Replays" }).getByRole("link").click();
  await expect(row(page, "Tickets")).toContainText("Same");
});

test("a replay from a step shows what a changed draft does otherwise", async ({
  page,
  project,
}) => {
  const desk = await startService(() => ({ body: { ticket: "T-41" } }));
  const reply = (days: string) => ({
    id: "reply",
    type: "set",
    config: { name: "Reply", values: { text: `{{ file.body.ticket }} is due in ${days} days.` } },
  });
  const id = await project.create(chain("Tickets", filing(desk.url), reply("five")), {
    published: true,
  });
  async function draft(...nodes: Parameters<typeof chain>[1][]): Promise<void> {
    const { revision } = await project.workflow(id);
    await project.api("PUT", `/workflows/${id}`, { revision, draft: chain("Tickets", ...nodes) });
  }
  const input = { message: "The printer is on fire" };
  const run = await project.api("POST", `/workflows/${id}/executions`, { input, wait: true });
  await project.visit(page, `/runs/${run.id}`);

  await draft(filing(desk.url, "Another subject"), reply("two"));
  await page.getByRole("treeitem", { name: "Reply" }).click();
  await button(page, "Replay from here").click();
  await choose(page, "Run on", "The current draft");
  await start(page);
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/file/i);

  await draft(filing(desk.url), reply("two"));
  await start(page);
  await expect(region(page, "Outputs").getByRole("deletion")).toHaveText("five");
  await expect(region(page, "Outputs").getByRole("insertion")).toHaveText("two");
  await expect(row(page, "File it")).toContainText(/Same.*reused/);
  await page.getByRole("radio", { name: /^Differences/ }).click();
  await expect(row(page, "File it")).toHaveCount(0);
  await row(page, "Reply").click();
  await expect(region(page, "Steps").getByRole("insertion").last()).toHaveText("two");
  await expectAccessible(page);

  await draft(filing(desk.url, "Another subject"), reply("two"));
  await region(page, "Original").getByRole("link", { name: "Open run" }).click();
  await button(page, "Replay").click();
  await choose(page, "Run on", "The current draft");
  await start(page);
  await expect(region(page, "Replay").getByRole("alert")).toContainText("not_recorded");
  expect(desk.requests).toHaveLength(1);

  await region(page, "Original").getByRole("link", { name: "Open run" }).click();
  await button(page, "Replay").click();
  await choose(page, "Outside calls", "Live");
  await expect(page.getByRole("dialog")).toContainText("Every call is made for real");
  await start(page, "Replay live");
  await expect(region(page, "Replay").getByRole("status")).toContainText("Succeeded");
  await expect(region(page, "Replay").getByText("live", { exact: true })).toBeVisible();
  expect(desk.requests).toHaveLength(2);
});
