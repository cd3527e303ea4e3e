import { expect, test as base, type Page } from "@playwright/test";
import pg from "pg";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { columnsHolding } from "@/test/database-scan";
import { startEmbedHost } from "@/test/embed-host";
import { startOidcProvider, type OidcProvider } from "@/test/oidc-provider";
import { removeFolder, temporaryFolder } from "@/test/process";
import { startSlack, type SlackServer } from "@/test/slack-server";
import { expectAccessible } from "./accessibility";
import { Project } from "./editor-fixture";
import { askInBubble, openBubble } from "./embed-steps";
import { startProduct, type Product } from "./server";
import { createFirstAccount } from "./session";

interface Company {
  product: Product;
  provider: OidcProvider;
  slack: SlackServer;
  pool: pg.Pool;
}

const test = base.extend<{ company: Company }>({
  // eslint-disable-next-line no-empty-pattern
  company: async ({}, provide) => {
    const [provider, slack] = await Promise.all([startOidcProvider(), startSlack()]);
    provider.isDown = true;
    const dataDir = temporaryFolder();
    const product = await startProduct({
      ...provider.variables,
      SWITCHBOARD_PASSWORDS: "off",
      SWITCHBOARD_SLACK_URL: slack.url,
      SWITCHBOARD_DATA_DIR: dataDir,
      SWITCHBOARD_INTERVALS: "sweep=250",
    });
    provider.serve(product.url);
    const postgres = await openLocalPostgres(dataDir);
    const pool = new pg.Pool({ connectionString: postgres.url });
    await provide({ product, provider, slack, pool });
    await pool.end();
    await postgres.close();
    await product.stop();
    await Promise.all([provider.close(), slack.close(), removeFolder(dataDir)]);
  },
});

const NIA = { name: "Nia Newcomer", email: "nia@example.com", employee_number: "E-1002" };
/** Somebody whom the example does not know has 18 of 30. */
const HER_BALANCE = "You have 4 of 28 days";
/** A word that only she uses, in each place. */
const WORDS = { chat: "Zanzibar", bubble: "Ouagadougou", slack: "Reykjavik" };

const question = (place: string) => `I am off to ${place}. How much leave do I have left?`;
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const signOn = (page: Page) => page.getByRole("link", { name: /^Continue with/ }).click();

test("a new employee signs in, is known in chat, on the intranet and in Slack, and is erased", async ({
  page: admin,
  browser,
  company: { product, provider, slack, pool },
}) => {
  await createFirstAccount(admin, product.url);
  const project = new Project(product);
  const [, projectId, door] = /projects\/([^/]+)\/workflows\/([^/]+)/.exec(admin.url())!;
  project.id = projectId;
  const path = `/projects/${projectId}`;
  await project.api("PUT", `${path}/slack`, { ...slack.tokens, workflow_id: door });
  const intranet = await startEmbedHost(project.api.bind(project), door, { email: NIA.email });
  const inSlack = slack.addUser(NIA.email);
  provider.people.set("nia", { ...NIA, groups: ["staff", "choir-altos"] });
  const nia = await browser.newPage();

  await test.step("the admin says who gets in", async () => {
    await project.visit(admin, "/settings/sign-on");
    await button(admin, "Add rule").click();
    await admin.getByLabel("Group at the provider").fill("staff");
    await button(admin, "Add attribute").click();
    await admin.getByLabel("Claim", { exact: true }).fill("employee_number");
    await admin.getByLabel("Attribute", { exact: true }).fill("employee_id");
    await expectAccessible(admin);
    await button(admin, "Save").click();
    await expect(admin.getByText("Saved the rules.")).toBeVisible();
  });

  await test.step("she signs in, once the provider is back", async () => {
    await nia.goto(product.url);
    await signOn(nia);
    await expect(nia.getByText("Your sign-in provider did not answer")).toBeVisible();
    await expect(nia.getByLabel("Password")).toHaveCount(0);
    provider.isDown = false;
    await signOn(nia);
    await nia.getByLabel("User name").fill("nia");
    await button(nia, "Log in").click();
  });

  await test.step("and gets her own balance in all three places", async () => {
    await nia.getByRole("textbox", { name: "Message" }).fill(question(WORDS.chat));
    await nia.keyboard.press("Enter");
    await expect(nia.getByRole("article")).toContainText(HER_BALANCE);

    const bubble = await openBubble(nia, intranet.url);
    await askInBubble(bubble, question(WORDS.bubble));
    await expect(bubble.getByRole("article")).toContainText(HER_BALANCE);

    await slack.mention(inSlack, question(WORDS.slack));
    expect((await slack.shown(inSlack, HER_BALANCE)).channel).toBe(inSlack.direct);
    for (const word of [...Object.values(WORDS), "choir-altos"])
      expect(await columnsHolding(word, pool), word).not.toEqual([]);
  });

  await test.step("she leaves the group, and loses the project", async () => {
    provider.people.set("nia", { ...NIA, groups: ["choir-altos"] });
    await nia.goto(`${product.url}/api/auth/sign-in/oidc`);
    await expect(nia.getByText("You are in no project")).toBeVisible();
    await slack.write(inSlack, question(WORDS.slack));
    await slack.shown(inSlack, "I do not know you");
  });

  await test.step("the admin erases her, and her words are nowhere in the database", async () => {
    await project.visit(admin, "/settings/privacy");
    await admin.getByLabel("Find a person").fill("Nia");
    await admin.getByRole("button", { name: NIA.name }).click();
    const runs = admin.getByRole("definition").first();
    await expect(runs).toHaveText("3");
    await button(admin, "Erase").click();
    await button(admin, "Erase data").click();
    await expect(runs).toHaveText("0");
    for (const word of [...Object.values(WORDS), "choir-altos"])
      expect(await columnsHolding(word, pool), word).toEqual([]);
    expect(await columnsHolding(NIA.email, pool)).toEqual(["audit_entries.details"]);
    await nia.reload();
    await expect(nia).toHaveURL(/\/sign-in/);
  });

  expect(project.consoleErrors).toEqual([]);
  intranet.close();
  await nia.close();
});
