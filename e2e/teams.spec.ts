import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { test } from "./editor-fixture";
import { copyExample } from "./example-project";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });

test("an invited member chats with the front door, and can open nothing else", async ({
  page,
  browser,
  product,
  project,
}) => {
  const frontDoor = await copyExample(project);
  const othersRun = await project.api("POST", `/workflows/${frontDoor}/executions`, {
    input: { message: "Hello" },
  });
  const member = await browser.newPage();
  const home = `${product.url}/projects/${project.id}`;

  const invitation = await test.step("the admin invites", async () => {
    await project.visit(page, "/settings/members");
    await button(page, "Invite").click();
    await button(page, "Add attribute").click();
    await page.getByLabel("Name of attribute 1").fill("employee_id");
    await page.getByLabel("Value of attribute 1").fill("E-1001");
    await expectAccessible(page);
    await button(page, "Create link").click();
    const url = await page.getByRole("textbox", { name: "Invitation link" }).inputValue();
    await button(page, "Done").click();
    await expect(page.getByRole("list", { name: "Open invitations" })).toContainText("Member");
    return url;
  });

  await test.step("the member joins, and is answered", async () => {
    await member.goto(invitation);
    await member.getByLabel("Name").fill("Newcomer");
    await member.getByLabel("Email").fill(`${project.id}@example.com`);
    await member.getByLabel("Password", { exact: true }).fill("another long password");
    await expectAccessible(member);
    await button(member, "Create account and join").click();
    await member.getByRole("button", { name: /How much leave do I have left/ }).click();
    await expect(member.getByRole("article")).toContainText("The per-diem for Berlin is 62 EUR");
    const sections = member.getByRole("navigation", { name: "Project" }).getByRole("link");
    await expect(sections).toHaveText(["Chat", "Workflows", "Tasks", "Runs", "Files", "Memory"]);
    await expect(member.locator("a[href*='/runs/'], a[href*='/settings']")).toHaveCount(0);
  });

  await test.step("the editor, another's run, another project and the used link are closed", async () => {
    const closed = [
      `${home}/workflows/${frontDoor}`,
      `${home}/runs/${othersRun.id}`,
      product.frontDoor,
    ];
    for (const address of closed) {
      await member.goto(address);
      await expect(member.getByRole("heading", { level: 1 })).toHaveText("Nothing here");
    }
    await member.goto(invitation);
    await expect(member.getByRole("heading")).toHaveText("This invitation is no longer open");
    await member.close();
  });

  await test.step("the admin makes a key, and finds both in the audit log", async () => {
    await link(page, "Keys").click();
    await button(page, "New key").click();
    await page.getByRole("textbox", { name: "Name" }).fill("Intranet");
    await button(page, "Create key").click();
    const key = await page.getByRole("textbox", { name: "Key" }).inputValue();
    await button(page, "Done").click();
    await expect(page.getByRole("list", { name: "Keys" })).toContainText(`…${key.slice(-4)}`);
    await expect(page.getByRole("main")).not.toContainText(key);

    await link(page, "Audit log").click();
    await expect(page.getByRole("list", { name: "Changes" }).getByRole("listitem")).toContainText([
      "Admin created the key Intranet",
      "Newcomer joined as a member",
      "Admin made an invitation link for a member",
    ]);
    await expectAccessible(page);
    await link(page, "Members").click();
    await expect(page.getByRole("list", { name: "Members" })).toContainText("employee_id: E-1001");
    await expectAccessible(page);
  });
});
