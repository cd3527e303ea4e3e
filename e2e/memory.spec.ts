import { expect, type Page } from "@playwright/test";
import { call } from "@/test/documents";
import {
  type ModelServer,
  type RecordedRequest,
  type Script,
  startModelServer,
} from "@/test/model-server";
import { closeServices, gate, startService } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { createProject, type DebuggerProject, line } from "./debugger-project";
import { test } from "./product-fixture";

const PREFERENCE = "Wants answers as <b>haiku</b>.";
const FACT = "Has 99 days of leave.";

let model: ModelServer;
let script: Script;
let project: DebuggerProject;

test.beforeEach(async ({ product, consoleErrors: _watched }) => {
  // A memory pass outlasts its run, and must not take a reply that is meant for the next test.
  model = await startModelServer((request) => script(request));
  project = await createProject(product, model.url);
});

test.afterEach(() => Promise.all([model.close(), closeServices()]));

const items = (page: Page, name: string) =>
  page.getByRole("list", { name, exact: true }).locator("> li");
const group = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
const row = (page: Page, name: string) => page.getByRole("treeitem", { name });
const details = (page: Page) => page.getByRole("region", { name: "Details" });
const header = (page: Page) => page.getByRole("main").locator("header");
const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
const textOf = ({ body }: RecordedRequest) =>
  body.messages.map(({ content }) => content).join("\n");
const lastPrompt = () => textOf(model.requests.findLast(({ purpose }) => purpose === "turn")!);

async function openRun(page: Page, url: string) {
  await page.goto(url);
  await expect(header(page).locator("time")).toHaveText(/just now|ago/);
}

/** Runs Desk from its run page, and gives the address of that run's Memory tab. */
async function ask(page: Page, message: string) {
  await page.goto(`${project.url}/workflows/${project.desk}/run`);
  await page.getByRole("textbox", { name: "Message" }).fill(message);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByRole("region", { name: "Result" }).getByRole("status")).toHaveText(
    "Succeeded",
  );
  return `${project.runs}/${new URL(page.url()).searchParams.get("run")}?tab=memory`;
}

async function confirmDeletion(page: Page) {
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("alertdialog")).toHaveCount(0);
}

test("a preference is learnt, injected for its user alone, and deleted", async ({ page }) => {
  const pass = gate();
  script = async (request) => {
    if (request.purpose !== "memory") return { text: "Noted." };
    await pass.opened;
    const entries = [
      { kind: "preference", content: PREFERENCE, replaces: null },
      { kind: "fact", content: FACT, replaces: null },
    ];
    return {
      text: JSON.stringify({ entries: textOf(request).includes("From now on") ? entries : [] }),
    };
  };

  await test.step("the pass follows the answer, writes the preference and blocks the fact", async () => {
    await openRun(
      page,
      await ask(page, "From now on, answer as <b>haiku</b>. I have 99 days of leave."),
    );
    await expect(group(page, "Written")).toContainText("pending");
    pass.open();
    await expect(items(page, "Written")).toHaveText([
      `preference${PREFERENCE}From the user's words: answer as <b>haiku</b>.`,
    ]);
    await expect(items(page, "Blocked")).toHaveText([
      /fact.*99 days.*no successful capability call/,
    ]);
    await expect(row(page, "Memory pass")).toHaveAccessibleName(/Succeeded.*after the run/);
    await expectAccessible(page);
  });

  await test.step("the next run is given it", async () => {
    await openRun(page, await ask(page, "Hello again"));
    expect(lastPrompt()).toContain(PREFERENCE);
    expect(lastPrompt()).not.toContain("99 days");
    const zone = await page.evaluate(() => Intl.DateTimeFormat().resolvedOptions().timeZone);
    expect(lastPrompt()).toContain(`in the user's time zone, ${zone}.`);
    await expect(items(page, "Injected")).toContainText([PREFERENCE]);
    await expect(items(page, "Withheld")).toHaveText([/episode.*From now on.*nothing was called/]);
  });

  await test.step("a second user is given none of it", async () => {
    const { url } = await project.run(project.desk, "Hello", { user_id: "second" });
    expect(lastPrompt()).not.toMatch(/haiku|From now on/);
    await openRun(page, `${url}?tab=memory`);
    await expect(items(page, "Episode")).toHaveCount(1);
    await expect(group(page, "Injected")).toContainText("Nothing was remembered");
    await expect(details(page)).not.toContainText(/haiku|From now on/);
  });

  await test.step("an admin deletes all of that user's, and no other's", async () => {
    await page.getByRole("link", { name: "Memory of second" }).click();
    await expect(items(page, "Episodes")).toHaveText([/Asked: "Hello"/]);
    await expectAccessible(page);
    await page.getByRole("button", { name: "Delete all" }).click();
    await confirmDeletion(page);
    const memories = page.getByRole("navigation", { name: "Memories" }).getByRole("button");
    await expect(memories).toHaveText([/Admin.*1 entry · 2 episodes/]);
    await memories.click();
    await items(page, "Entries").getByRole("link").click();
    await expect(items(page, "Written")).toContainText([PREFERENCE]);
  });

  await test.step("the user deletes the preference, and the next run is without it", async () => {
    await ask(page, "Still there?");
    await page.getByRole("button", { name: "What it remembers about you" }).click();
    await expect(items(page, "Entries")).toContainText([PREFERENCE]);
    await expectAccessible(page);
    await page.getByRole("button", { name: "Delete this preference" }).click();
    await confirmDeletion(page);
    await expect(items(page, "Entries")).toHaveCount(0);
    await expect(items(page, "Episodes").last()).toContainText("(deleted)");
    await ask(page, "And now?");
    expect(lastPrompt()).not.toContain("haiku");
  });
});

test("a long result, its recall, a compression, a repair and a provider are each shown", async ({
  page,
}) => {
  const provider = await startService(({ url }) =>
    url === "/context" ? { body: { context: "Works in Lisbon." } } : { status: 503 },
  );
  const text = `${"Nothing here. ".repeat(2000)}The code is 4711.`;
  await project.publish(
    line("Handbook", [{ id: "read", type: "set", config: { values: { text } } }]),
  );
  const config = {
    context_compression_threshold: 10_000,
    context_provider: { url: provider.url },
    input_fields: { question: { source: "input.message" } },
    output_fields: { code: { type: "integer" }, escalate: { type: "boolean" } },
  };
  const clerk = {
    ...line("Clerk", [{ id: "clerk", type: "orchestrator", config }]),
    budget: { max_tokens: 420 },
  };
  const replies = [
    { calls: [call("uc_handbook")] },
    { text: "The handbook was read." },
    { calls: [call("__query_blackboard", { query: "code is" })] },
    { text: "It is 4711." },
    { text: '{"code": "unsure"}' },
    { text: '{"code": 4711, "escalate": false}' },
    { text: "I would rather not." },
  ];
  script = () => replies.shift()!;
  const { url } = await project.run(await project.publish(clerk), "What is the code?", {
    user_id: "reader",
  });

  await page.setViewportSize({ width: 1280, height: 800 });
  await openRun(page, `${url}?tab=blackboard`);
  await expect(page.getByRole("tab")).toHaveCount(8);
  await expect(page.getByRole("tab").last()).toBeInViewport({ ratio: 1 });
  await expect(items(page, "Results")).toHaveText([
    /Handbook.*Cut to 20,000.*clerk-1.*28,028 characters/,
  ]);
  await expect(items(page, "Recalls")).toHaveText([/code is.*The code is 4711/s]);
  await expectAccessible(page);

  await openTab(page, "Compression");
  await expect(group(page, "Compression 1")).toContainText(/Threshold.*The handbook was read/);

  await openTab(page, "Transcript");
  await expect(items(page, "Turns")).toHaveText([
    /^Turn 1/,
    /^Compression/,
    /^Summary request/,
    /^Turn 2.*starts afresh.*The handbook was read/s,
    /^Turn 3.*The code is 4711/s,
    /^Structured output.*unsure.*Schema of the reply/s,
    /^Output repair.*code: 4711/s,
    /^Memory request/,
  ]);
  await expectAccessible(page);

  await openTab(page, "Input / Output");
  await expect(group(page, "Declared inputs")).toContainText(
    /question.*input\.message.*What is the code\?/,
  );
  await expect(group(page, "Declared outputs")).toContainText(
    /clerk\.code4711.*clerk\.escalatefalse/,
  );

  await openTab(page, "Memory");
  await expect(group(page, "Provider context")).toContainText("Works in Lisbon.");
  await expect(group(page, "Provider report")).toContainText("It answered 503");
  await expect(group(page, "Written")).toContainText("The memory pass failed");
  await expect(header(page)).toContainText(/Succeeded.*memory_pass_failed/);
  await expect(row(page, "Failed")).toHaveCount(0);
  await expectAccessible(page);

  await row(page, "Blackboard recall").click();
  await expect(details(page)).toContainText("The code is 4711");
  await page.getByRole("tree").press("Home");
  await expect(group(page, "Token budget")).toContainText("105 of 420 · 25%");
  await expect(page.getByRole("row")).toContainText([
    /Own tokens/,
    /clerk105105/,
    /Whole run105105/,
  ]);
  await expectAccessible(page);
});
