import fs from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { cleanUp, runCommand, startServer, temporaryFolder } from "@/test/process";
import { samplePdf } from "@/test/sample-files";
import { onConsoleError } from "../console-errors";
import { createFirstAccount } from "../session";

const root = path.resolve(fs.realpathSync(process.env.INSTALLED_COMMAND!), "../..");
const PAGES = ["overview", "runs", "chat", "tasks", "files", "memory", "capabilities", "settings"];

test.afterAll(cleanUp);

test("the installed command answers, serves the pages and reads files", async ({ page }) => {
  const folder = temporaryFolder();
  const variables = { SWITCHBOARD_DATA_DIR: temporaryFolder() };
  async function run(...words: string[]): Promise<string> {
    const { code, stdout, stderr } = await runCommand(["run", ...words], variables, folder);
    expect(code, stderr).toBe(0);
    return stdout;
  }

  await test.step("run answers with no server up", async () => {
    expect(await run("front-door", "-m", "What is the per-diem for Berlin?")).toContain("62 EUR");
  });

  const server = await startServer(variables, { pages: true });
  const problems: string[] = [];
  onConsoleError(page, (text) => problems.push(text));
  page.on("response", (reply) => reply.status() >= 400 && problems.push(reply.url()));

  await test.step("a page has its fonts, and starts a run by a server action", async () => {
    await createFirstAccount(page, server.url);
    await page.getByRole("button", { name: /How much leave do I have left/ }).click();
    await expect(page.getByRole("region", { name: "Result" })).toContainText("18 of 30 days");
    const fonts = await page.evaluate(async () =>
      [...(await document.fonts.ready)].map(({ family, status }) => `${family} ${status}`),
    );
    expect(fonts).toContain("GeistSans loaded");
  });

  await test.step("the editor draws, and the other pages answer", async () => {
    await page.goto(page.url().replace(/\/run(\?.*)?$/, ""));
    await expect(page.locator(".react-flow__node")).toHaveCount(3);
    for (const name of PAGES) {
      const reply = await page.request.get(page.url().replace(/workflows\/.*/, name));
      expect(reply.status(), name).toBe(200);
      // A page that fails after it began to stream has sent its 200 already.
      expect(await reply.text(), name).not.toContain("data-dgst");
    }
    expect((await page.request.get(`${server.url}/logo.svg`)).status()).toBe(200);
  });

  await test.step("the MCP server, which is loaded late, lists the workflows", async () => {
    const project = /\/projects\/[^/]+/.exec(page.url())![0];
    const reply = await page.request.post(`${server.url}/api/v1${project}/mcp`, {
      headers: {
        authorization: `Bearer ${server.adminKey}`,
        accept: "application/json, text/event-stream",
      },
      data: { jsonrpc: "2.0", id: 1, method: "tools/list" },
    });
    expect(await reply.text()).toContain("uc_leave-balance");
  });

  await test.step("a Code node adds up a CSV file, and an agent reads a PDF", async () => {
    const template = (name: string) => path.join(root, "examples", "templates", `${name}.yaml`);
    fs.writeFileSync(path.join(folder, "sales.csv"), "city,amount\nOslo,1200\nLima,34\n");
    expect(await run(template("8-spreadsheet-totals"), "-a", "sales.csv")).toContain("1234");

    fs.writeFileSync(path.join(folder, "lease.pdf"), samplePdf("The notice period is 93 days."));
    const question = ["-m", "How long is the notice period?", "-a", "lease.pdf"];
    expect(await run(template("6-document-questions"), ...question)).toContain("93 days");
  });

  expect(problems).toEqual([]);
  const { code, stderr } = await server.kill();
  expect(stderr).not.toMatch(/error/i);
  expect(code).toBe(0);
});
