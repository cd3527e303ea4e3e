import { expect, test } from "@playwright/test";
import { startDovecot } from "@/test/dovecot";
import { startMariadb } from "@/test/mariadb";
import { startSmtp } from "@/test/smtp-server";
import { expectAccessible } from "./accessibility";
import { chain, Project } from "./editor-fixture";
import { addNode, choose, expectSaved, panel, publish } from "./editor-steps";
import { startProduct } from "./server";
import { createFirstAccount } from "./session";

test("a mail starts a run that queries a database and answers, and a password is reset by mail", async ({
  page,
}) => {
  test.slow();
  const [smtp, dovecot, database] = await Promise.all([
    startSmtp(),
    startDovecot(),
    startMariadb("s3cret"),
  ]);
  const product = await startProduct({ SWITCHBOARD_SMTP_URL: smtp.url });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  const mailbox = dovecot.newMailbox();
  try {
    await createFirstAccount(page, product.url);
    const project = new Project(product);
    project.id = (await project.api("POST", "/projects", { name: "Accounts" })).id;
    const credentials = `/projects/${project.id}/credentials`;
    await project.api("POST", credentials, { name: "Out", type: "smtp", url: smtp.url });
    await project.api("POST", credentials, { name: "In", type: "imap", url: mailbox.url });

    await test.step("an admin adds the database", async () => {
      await project.visit(page, "/settings/credentials");
      await button("Add credential").click();
      await dialog.getByLabel(/^Name/).fill("Books");
      await dialog.getByRole("combobox", { name: "Type" }).click();
      await page.getByRole("option", { name: /^MySQL/ }).click();
      await dialog.getByLabel(/^URL/).fill(database.url);
      await expect(dialog.getByRole("switch", { name: "Read-only" })).toBeChecked();
      await button("Save credential").click();
      await expect(page.getByText(/^mysql:\/\/127.0.0.1:\d+$/)).toBeVisible();
    });

    const pick = async (label: string, name: RegExp) => {
      await panel(page).getByRole("combobox", { name: label }).click();
      await page.getByRole("option", { name }).click();
    };
    const fill = (label: string, text: string) =>
      panel(page).getByLabel(label, { exact: true }).fill(text);
    const id = await project.edit(page, chain("Balance"));
    await test.step("a builder draws the workflow", async () => {
      await button("Add a trigger").click();
      await page.getByRole("menuitem", { name: "Email" }).click();
      await choose(page, dialog.getByRole("combobox", { name: "Mailbox" }), "In");
      await dialog.getByLabel("Seconds between looks").fill("1");
      await button("Add trigger").click();
      await addNode(page, "SQL");
      await pick("Database", /^Books/);
      await fill("Query", "SELECT {{ input.message }} AS asked, 19.99 AS owed");
      await addNode(page, "Email");
      await pick("Mail server", /^Out/);
      await fill("To", "ann@example.com");
      await fill("Subject", "Your balance");
      await fill("Body", "You owe **{{ sql.rows[0].owed }}**.");
      await expectSaved(page);
      await publish(page);
    });

    await test.step("the Debugger shows the rows and the mail", async () => {
      await mailbox.deliver({ subject: "What do I owe?" });
      await expect
        .poll(() => smtp.mails[0]?.html, { timeout: 45_000 })
        .toContain("<strong>19.99</strong>");
      const [trigger] = (await project.api("GET", `/workflows/${id}/triggers`)).data;
      await project.visit(page, `/runs/${trigger.last_run.id}`);
      await page.getByRole("treeitem", { name: /sql/i }).click();
      await expect(page.getByRole("cell", { name: "What do I owe?" })).toBeVisible();
      await page.getByRole("treeitem", { name: /email/i }).last().click();
      await expect(page.getByText(smtp.mails[0].messageId, { exact: true })).toBeVisible();
      await expectAccessible(page);
    });

    await test.step("the admin forgets their password", async () => {
      const [{ email }] = (await project.api("GET", `/projects/${project.id}/members`)).data;
      await page.goto("about:blank");
      await page.context().clearCookies();
      await page.goto(`${product.url}/sign-in`);
      await page.getByRole("link", { name: "Forgot your password?" }).click();
      await expect(button("Send the link")).toBeEnabled();
      await page.getByLabel("Email").fill(email);
      await button("Send the link").click();
      await expect.poll(() => smtp.mailsTo(email), { timeout: 20_000 }).toHaveLength(1);
      const [link] = /http\S+/.exec(smtp.mailsTo(email)[0].text);
      await page.goto(link);
      await page.getByLabel("New password").fill("another long password");
      await button("Set password").click();
      await expect(page).toHaveURL(/\/projects\b/);
      await page.goto(link);
      await expect(page.getByRole("heading")).toHaveText("This link no longer works");
    });
  } finally {
    await Promise.all([product.stop(), smtp.stop(), dovecot.stop(), database.stop()]);
  }
});
