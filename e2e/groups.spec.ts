import { expect, type Page } from "@playwright/test";
import { byPurpose, call, end, http, humanTask, line, superAgent } from "@/test/documents";
import { type Script, startModelServer } from "@/test/model-server";
import { expectAccessible } from "./accessibility";
import { test } from "./editor-fixture";
import { ACCOUNT } from "./session";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

/** Calls the workflow that the message names, if it is offered, and passes on what that says. */
const delegate: Script = ({ body, toolNames }) => {
  const { role, content } = body.messages.at(-1)!;
  if (role === "tool") return { text: /Paid on Friday|Ordered/.exec(String(content))?.[0] };
  const tool = toolNames.find((name) => name === `uc_${content}`);
  return tool ? { calls: [call(tool)] } : { text: "Nothing here does that." };
};

async function say(page: Page, message: string) {
  await page.getByRole("textbox", { name: "Message" }).fill(message);
  await page.keyboard.press("Enter");
}

test("a Finance-only workflow answers one member and not another", async ({
  page,
  browser,
  product,
  project,
}) => {
  const model = await startModelServer(byPurpose({ turn: delegate }));
  const connection = { name: "Model", base_url: model.url, model: "scripted" };
  await project.api("POST", `/projects/${project.id}/llm-configs`, connection);
  const home = `${product.url}/projects/${project.id}`;
  const published = { published: true };
  await project.create(line("Door", [superAgent({ allow_waiting_capabilities: true })]), published);
  await project.create(
    line("Laptop", [humanTask("sign", { assignee: ACCOUNT.email }), end({ response: "Ordered" })]),
  );
  await project.create(line("Rates", [http("fetch", "https://bank.example.test/rates")]));
  const payroll = await project.edit(page, line("Payroll", [end({ response: "Paid on Friday" })]));

  await test.step("a builder keeps it to Finance, then finds, tags and publishes many", async () => {
    await page.getByLabel("Only for these groups").fill("Finance");
    await expect
      .poll(async () => (await project.draft(payroll)).access)
      .toEqual({ groups: ["Finance"] });
    await page.goto(home);
    const rows = page.locator("tbody tr");
    await page.getByRole("searchbox").fill("bank.example");
    await expect(rows).toHaveText([/Rates.*fetch: https:\/\/bank/]);
    await page.getByRole("searchbox").fill("");
    for (const name of ["Payroll", "Laptop"]) await page.getByLabel(`Select ${name}`).check();
    await press(page, "Tag");
    await page.getByLabel("Tags to add").fill("staff");
    await press(page, "Tag 2 workflows");
    await press(page, "Publish");
    await press(page, "Publish 2 workflows");
    await page.getByRole("combobox", { name: "Tag" }).click();
    await page.getByRole("option", { name: "staff" }).click();
    await page.reload();
    await expect(rows).toHaveText([
      /Laptop.*staff.*Published v1/,
      /Payroll.*Only Finance.*Published v1/,
    ]);
    await expectAccessible(page);
  });

  async function join(name: string, groups: string) {
    await page.goto(`${home}/settings/members`);
    await press(page, "Invite");
    await page.getByLabel("Groups").fill(groups);
    await press(page, "Create link");
    const member = await browser.newPage();
    await member.goto(await page.getByRole("textbox", { name: "Invitation link" }).inputValue());
    await member.getByLabel("Name").fill(name);
    await member.getByLabel("Email").fill(`${name}-${project.id}@example.com`);
    await member.getByLabel("Password", { exact: true }).fill("another long password");
    await press(member, "Create account and join");
    return member;
  }

  const insider = await join("Insider", "Finance");
  await say(insider, "payroll");
  await expect(insider.getByRole("article")).toContainText("Paid on Friday");
  const outsider = await join("Outsider", "Sales");
  await say(outsider, "payroll");
  await expect(outsider.getByRole("article")).toContainText("Nothing here does that.");

  await test.step("a request waits for a person, and the conversation goes on", async () => {
    const turns = outsider.getByRole("article");
    await say(outsider, "laptop");
    await expect(turns.nth(1)).toContainText(`Waiting for ${ACCOUNT.name} to answer`);
    await say(outsider, "anything else");
    await expect(turns.nth(2)).toContainText("Nothing here does that.");
    const [task] = (await project.api("GET", `/projects/${project.id}/tasks`)).data;
    await project.api("POST", `/tasks/${task.id}/complete`, { decision: "approved" });
    await expect(turns.nth(1)).toContainText("Ordered");
  });

  await test.step("it does not exist for the outsider, until an admin adds the group", async () => {
    await outsider.goto(home);
    await expect(outsider.locator("tbody tr")).toHaveText([/Door/, /Laptop/]);
    await outsider.goto(`${home}/workflows/${payroll}/run`);
    await expect(outsider.getByRole("heading", { level: 1 })).toHaveText("Nothing here");
    await page.goto(`${home}/settings/members`);
    await press(page, "Actions for Outsider");
    await page.getByRole("menuitem", { name: "Edit groups and attributes" }).click();
    await press(page, "Add Finance");
    await press(page, "Save");
    await expect(page.getByText("In Sales, Finance")).toBeVisible();
    await outsider.reload();
    await expect(outsider.getByRole("heading", { level: 1 })).toHaveText("Payroll");
  });

  await test.step("a key is kept to it, for a week", async () => {
    await page.goto(`${home}/settings/keys`);
    await press(page, "New key");
    await page.getByLabel("Name").fill("Intranet");
    await press(page, "Add payroll");
    await page.getByRole("combobox", { name: "Expires" }).click();
    await page.getByRole("option", { name: "In 7 days" }).click();
    await press(page, "Create key");
    await press(page, "Done");
    await expect(page.getByRole("list", { name: "Keys" })).toContainText(/Only 1 workflow.*Until/);
  });
  await Promise.all([insider.close(), outsider.close(), model.close()]);
});
