import { expect, type Page } from "@playwright/test";
import { unfence } from "@/lib/core/fence";
import { call, draftingExamples, end, importOf, line, superAgent } from "@/test/documents";
import { startModelHub } from "@/test/embedding-server";
import { type Script, startModelServer } from "@/test/model-server";
import { closeServices, gate } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { Project, test } from "./editor-fixture";
import { startProduct } from "./server";
import { createFirstAccount } from "./session";

const items = (page: Page, name: string) => page.getByRole("list", { name }).locator("> li");

/** Calls the first tool on offer, and repeats what came back. */
const script: Script = ({ toolNames, toolResults }) =>
  toolResults[0]
    ? { text: JSON.parse(unfence(toolResults[0])!).summary }
    : { calls: [call(toolNames[0]!)] };

test("a front door over 1,000 workflows calls the one published last", async ({
  page,
  project,
}) => {
  test.slow();
  const model = await startModelServer(
    draftingExamples(script, ["I am hungry, what is for lunch?"]),
  );
  try {
    const connection = { name: "Scripted", base_url: model.url, model: "scripted" };
    await project.api("POST", `/projects/${project.id}/llm-configs`, connection);
    const door = await project.create(line("Door", [superAgent({ memory_enabled: false })]), {
      published: true,
    });
    for (const start of [100, 350, 600, 850]) {
      const reports = Array.from({ length: 250 }, (_, index) =>
        line(`Report ${start + index}`, [], { description: `Sales of region ${start + index}.` }),
      );
      await project.api("POST", `/projects/${project.id}/import`, importOf(reports));
    }

    await test.step("the last one gets its examples from the model", async () => {
      const menu = line("Tuck shop", [end({ summary: "Lentil soup." })], {
        description: "Today's menu.",
      });
      const id = await project.edit(page, menu);
      await page.getByRole("button", { name: "Draft examples" }).click();
      await expect(page.getByLabel("Example requests")).toHaveValue(/what is for lunch/);
      await expect.poll(async () => (await project.draft(id)).examples).toHaveLength(1);
      await project.api("POST", `/workflows/${id}/publish`, {});
    });

    await test.step("the agent's panel ranks a request", async () => {
      await project.visit(page, `/workflows/${door}?node=agent`);
      await page.getByLabel("Try a request").fill("Lunch, and the sales of region 777");
      await expect(items(page, "Ranking").first()).toContainText(/Report 777|Tuck shop/);
      await expect(items(page, "Ranking").nth(1)).toContainText(/Report 777|Tuck shop/);
      await expect(items(page, "Ranking").nth(50)).toContainText("not offered");
    });

    await test.step("a run calls it, and the Debugger says why another was not offered", async () => {
      await project.visit(page, `/workflows/${door}/run`);
      await page.getByRole("textbox", { name: "Message" }).fill("What is for lunch?");
      await page.getByRole("button", { name: "Run", exact: true }).click();
      await expect(page.getByRole("region", { name: "Result" })).toContainText("Lentil soup.");
      await page.getByRole("link", { name: "Open in Debugger" }).click();
      await expect(items(page, "capabilities_visible").first()).toHaveText(
        /Tuck shop.*rank 1.*1 call/,
      );
      await page.getByLabel("Search skipped workflows").fill("Report 999");
      await expect(items(page, "capabilities_skipped")).toHaveText([
        /Report 999.*rank 1001.*over capability cap.*Others matched this request better/,
      ]);
      await expectAccessible(page);
    });
  } finally {
    await model.close();
  }
});

test("one click sets up search by meaning", async ({ page }) => {
  const weights = gate();
  const hub = await startModelHub(async (file) =>
    file.endsWith(".onnx") ? weights.opened : undefined,
  );
  const product = await startProduct({ HF_ENDPOINT: hub.url });
  try {
    await createFirstAccount(page, product.url);
    const project = new Project(product);
    project.id = /projects\/([^/]+)/.exec(page.url())![1]!;
    await page.getByRole("link", { name: "Settings" }).click();
    await page.getByRole("button", { name: "Set up search by meaning" }).click();
    await expect(page.getByRole("progressbar", { name: "Download" })).toBeVisible();
    await expectAccessible(page);
    weights.open();
    await expect(items(page, "Embedding models")).toHaveText([/Default.*Ready/]);
    const found = await project.api("POST", `/projects/${project.id}/capabilities/search`, {
      query: "vacation",
    });
    expect([found.warnings, found.data[0].slug]).toEqual([[], "leave-balance"]);
  } finally {
    weights.open();
    await Promise.all([product.stop(), closeServices()]);
  }
});
