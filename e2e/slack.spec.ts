import { expect, test } from "@playwright/test";
import { startSlack } from "@/test/slack-server";
import { expectAccessible } from "./accessibility";
import { startProduct } from "./server";
import { ACCOUNT, createFirstAccount } from "./session";

test("an admin connects Slack, is answered there, and finds the conversation in chat", async ({
  page,
}) => {
  const slack = await startSlack();
  const product = await startProduct({
    SWITCHBOARD_SLACK_URL: slack.url,
    SWITCHBOARD_INTERVALS: "sweep=250",
  });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const state = page.getByRole("main").getByRole("status");
  try {
    await createFirstAccount(page, product.url);
    const project = page.url().split("/workflows/")[0];

    await test.step("a wrong token is refused at its field, and the right ones connect", async () => {
      await page.goto(`${project}/settings/slack`);
      await expect(page.getByRole("group", { name: "Manifest" })).toContainText("message.im");
      await expectAccessible(page);
      await page.getByRole("combobox", { name: "Workflow that answers" }).click();
      await page.getByRole("option", { name: "Front door" }).click();
      await page.getByLabel("Bot token").fill(slack.tokens.bot_token);
      await page.getByLabel("App-level token").fill("xapp-wrong");
      await button("Connect").click();
      await expect(page.getByLabel("App-level token")).toHaveAccessibleDescription(/invalid_auth/);
      await page.getByLabel("App-level token").fill(slack.tokens.app_token);
      await button("Connect").click();
      await expect(state).toHaveText("Connected@switchboard in Acme");
      await expect(page.getByLabel("Bot token")).toBeEmpty();
    });

    await test.step("a mention is answered in private, with its source", async () => {
      const admin = slack.addUser(ACCOUNT.email);
      await slack.mention(admin, "Can I carry unused leave into next year?");
      const answer = await slack.shown(admin, "Open in Switchboard");
      expect(answer.channel).toBe(admin.direct);
      expect(answer.shown).toMatch(/^\[1\] .+\.md/m);
      await page.goto(JSON.stringify(answer.blocks).match(/http[^"]+\/chat\/[^"]+/)![0]);
      await expect(page.getByRole("article")).toContainText(
        "Can I carry unused leave into next year?",
      );
      await expect(page.getByRole("list", { name: "Sources" })).toBeVisible();
    });

    await test.step("the page says when Slack is away, and disconnects", async () => {
      await page.goto(`${project}/settings/slack`);
      slack.tokens.app_token = "xapp-renewed";
      for (const socket of slack.sockets) socket.terminate();
      await expect(state).toContainText("Not connected");
      await button("Disconnect").click();
      await page.getByRole("alertdialog").getByRole("button", { name: "Disconnect" }).click();
      await expect(state).toHaveText("Not set up");
    });
  } finally {
    await product.stop();
    await slack.close();
  }
});
