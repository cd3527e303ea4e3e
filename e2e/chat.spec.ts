import { expect, type Page } from "@playwright/test";
import { unfence } from "@/lib/core/fence";
import { byPurpose, call, end, fields, http, line, start } from "@/test/documents";
import { chunk, type ModelServer, type Script, startModelServer } from "@/test/model-server";
import { samplePdf, sampleXlsx } from "@/test/sample-files";
import { closeServices, gate, NEVER, startService } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { dropFile } from "./chat-steps";
import { createProject, type DebuggerProject, delegate } from "./debugger-project";
import { canvasNode } from "./editor-steps";
import { test } from "./product-fixture";

let model: ModelServer;
let script: Script;
let project: DebuggerProject;

test.beforeAll(async () => {
  model = await startModelServer(byPurpose({ turn: (request) => script(request) }));
});

test.afterAll(() => Promise.all([model.close(), closeServices()]));

test.beforeEach(async ({ product, consoleErrors: _watched }) => {
  project = await createProject(product, model.url);
});

const openChat = (page: Page) => page.goto(`${project.url}/chat`);
const composer = (page: Page) => page.getByRole("textbox", { name: "Message" });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const lastTurn = (page: Page) => page.getByRole("article").last();
const calls = (page: Page) => lastTurn(page).getByRole("list", { name: "Calls" }).locator("> li");
const lastRequest = () => model.requests.findLast(({ purpose }) => purpose === "turn")!;

async function say(page: Page, message: string) {
  await composer(page).fill(message);
  await button(page, "Send").click();
}

test("a dropped spreadsheet is answered with SQL, which chat and the Debugger show", async ({
  page,
}) => {
  const sql = "SELECT region, sum(units) AS units FROM sales GROUP BY region ORDER BY units DESC";
  script = ({ toolResults: [result] }) => {
    if (!result) return { calls: [call("__query_sales", { sql })] };
    const [[region, units]] = JSON.parse(unfence(result)!).rows;
    return { text: `**${region}** sold ${units}. <i>Done</i> ![chart](${model.url}/chart.png)` };
  };
  const rows = [
    ["Spring sales"],
    [],
    ["region", "units"],
    ["North", 40],
    ["South", 7],
    ["North", 2],
  ];
  await openChat(page);
  await dropFile(page, "sales.xlsx", sampleXlsx(rows));

  await page.getByRole("button", { name: /^sales.xlsx.*3 rows/ }).click();
  await expect(page.getByRole("dialog")).toContainText(/Header row3.*region.*units.*Spring sales/);
  await page.keyboard.press("Escape");
  await say(page, "Which region sold most?");

  await expect(lastTurn(page)).toContainText("North sold 42. <i>Done</i> Image: chart");
  await expect(lastTurn(page).locator("img")).toHaveCount(0);
  await page.reload();
  await calls(page).getByRole("button").click();
  await expect(calls(page).locator("pre")).toHaveText(sql);
  await expect(calls(page).getByRole("row")).toHaveText(["regionunits", "North42", "South7"]);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Open in Debugger" }).click();
  await page.getByRole("treeitem", { name: /sales/ }).click();
  const details = page.getByRole("region", { name: "Details" });
  await expect(details).toContainText(sql);
  await expect(details.getByRole("row", { name: "North 42" })).toBeVisible();
});

test("a dropped PDF's id reaches a child workflow, which reads the same bytes", async ({
  page,
}) => {
  const pdf = samplePdf("Invoice 4711 is due in May.");
  const archive = await startService();
  await project.publish(
    line("Archive", [
      start(fields({ document: "file" })),
      { id: "read", type: "extract", config: { source: "{{ input.document }}" } },
      http("store", archive.url, {
        method: "POST",
        body_type: "multipart",
        body: { document: "{{ input.document }}" },
      }),
      end({ text: "{{ read.text }}" }),
    ]),
  );
  script = ({ body, toolResults: [result] }) => {
    if (result) return { text: `Filed: ${JSON.parse(unfence(result)!).text}` };
    const [, document] = /file_id\W+([\w-]{20,})/.exec(body.messages[0].content!)!;
    return { calls: [call("uc_archive", { document })] };
  };
  await openChat(page);
  await dropFile(page, "invoice.pdf", pdf);
  await say(page, "File this.");

  await expect(lastTurn(page)).toContainText(/Filed:.*Invoice 4711 is due in May\./s);
  await expect(calls(page)).toHaveText([/Archive/]);
  const received = archive.requests[0].bytes.toString("latin1");
  expect(received).toContain('filename="invoice.pdf"');
  expect(received).toContain(`\r\n\r\n${pdf.toString("latin1")}\r\n--`);
});

test("a conversation keeps its history, its stream and its unsent message", async ({ page }) => {
  script = delegate;
  await openChat(page);
  await composer(page).fill("Leave, and Berlin?");
  await composer(page).dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await expect(composer(page)).toHaveValue("Leave, and Berlin?");
  await composer(page).press("Enter");
  await expect(calls(page)).toHaveText([/Leave.*employee: E-7/, /Rates.*city: Berlin/]);
  await expect(page.getByRole("status")).toContainText("12 days");

  await test.step("a reload in mid-answer loses neither the answer nor what was typed", async () => {
    const reloaded = gate();
    async function* chunks() {
      yield chunk({ content: "In Paris " });
      await reloaded.opened;
      yield chunk({ content: "it is 58 euros" });
      await NEVER;
    }
    script = () => ({ chunks: chunks() });
    await say(page, "And Paris?");
    await expect(lastTurn(page)).toContainText("In Paris");
    expect(JSON.stringify(lastRequest().body.messages)).toMatch(/Berlin\?.*12 days.*And Paris/);
    await composer(page).fill("Thank you");
    await page.reload();
    await expect(lastTurn(page)).toContainText("In Paris");
    reloaded.open();
    await expect(lastTurn(page)).toContainText("In Paris it is 58 euros");
    await expect(composer(page)).toHaveValue("Thank you");
  });

  await test.step("it is stopped, fails, and is tried again", async () => {
    await button(page, "Stop").click();
    await expect(lastTurn(page)).toContainText("Stopped.");
    await lastRequest().closed;
    await page.reload();
    await expect(lastTurn(page)).toContainText(/In Paris it is 58 euros.*Stopped\./);
    script = () => ({ status: 400, error: "Not today." });
    await button(page, "Try again").click();
    await expect(lastTurn(page).getByRole("alert")).toContainText("Not today.");
    script = () => ({ text: "58 euros." });
    await button(page, "Try again").click();
    await expect(lastTurn(page)).toContainText(/And Paris\?.*58 euros\./);
  });

  await test.step("a message that does not arrive comes back", async () => {
    await page.route("**/chat/*", (route) => route.fulfill({ body: "A proxy's page" }), {
      times: 1,
    });
    await button(page, "Send").click();
    await expect(page.getByText("Your message may not have arrived")).toBeVisible();
    await expect(composer(page)).toHaveValue("Thank you");
  });

  await test.step("the editor chats with the draft, and lights up its nodes", async () => {
    await page.goto(`${project.url}/workflows/${project.desk}`);
    await button(page, "Test run").click();
    await page.getByRole("radio", { name: "Chat" }).click();
    await page.getByPlaceholder("Message the draft").fill("And Paris?");
    await button(page, "Send").click();
    await expect(lastTurn(page)).toContainText("58 euros.");
    await expect(canvasNode(page, "end").getByRole("img", { name: "Succeeded" })).toBeVisible();
  });
});

test("on a phone, everything fits, and the list is a sheet", async ({ page }) => {
  const wide = `|${" a heading |".repeat(9)}\n|${"-|".repeat(9)}\n\n\`\`\`\nsome code\n\`\`\``;
  script = (request) => (request.toolResults.length > 0 ? { text: wide } : delegate(request));
  await page.setViewportSize({ width: 375, height: 667 });
  await openChat(page);
  await say(page, "Leave, and Berlin?");
  await expect(button(page, "Copy the answer")).toBeInViewport();
  for (const control of await page
    .getByRole("banner")
    .locator("nav a, button")
    .filter({ visible: true })
    .all())
    await expect(control).toBeInViewport({ ratio: 1 });
  await expect(button(page, "Send")).toBeInViewport({ ratio: 1 });
  const messages = page.getByRole("region", { name: "Messages" });
  expect(await messages.evaluate((box) => box.scrollWidth)).toBeLessThanOrEqual(375);
  await expectAccessible(page);

  await button(page, "Conversations").click();
  await button(page, "Actions for Leave, and Berlin?").click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("Trip");
  await button(page, "Rename").click();
  await page.getByRole("searchbox").fill("Lisbon");
  await expect(page.getByRole("dialog")).toContainText("Nothing matches “Lisbon”.");
  await page.getByRole("searchbox").fill("trip");
  await button(page, "Actions for Trip").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "Delete conversation").click();
  await expect(page.getByRole("dialog")).toContainText("Nothing matches “trip”.");
  await button(page, "Close").click();
  await expect(page.getByRole("heading", { name: "Desk" })).toBeVisible();
});
