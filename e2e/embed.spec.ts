import { readFileSync, statSync } from "node:fs";
import { expect } from "@playwright/test";
import { Api, closeModels } from "@/test/api-client";
import { byPurpose, call, end, line, superAgent } from "@/test/documents";
import { startEmbedHost } from "@/test/embed-host";
import { streamed } from "@/test/events";
import { newCollection } from "@/test/knowledge";
import { samplePng } from "@/test/sample-files";
import { gate } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { askInBubble, openBubble } from "./embed-steps";
import { test } from "./product-fixture";

test.afterEach(closeModels);

test("a site embeds the chat for its own user, until they reach a spending cap", async ({
  page,
  product,
}) => {
  const api = new Api((path, init) => fetch(product.url + path, init));
  const project = await api.project();
  const home = `${product.url}/projects/${project.id}`;
  const rest = gate();
  const usage = { input: 9, output: 1 };
  const steps = [
    { calls: [call("__search_knowledge", { query: "carry" })], usage },
    { calls: [call("uc_book")], usage },
    streamed("Booked. ", rest.opened, "You keep 5 days [1]."),
  ];
  const prices = { input_price_per_million: 100_000, output_price_per_million: 100_000 };
  await project.model(byPurpose({ turn: () => steps.shift() ?? { text: "Done." } }), prices);
  await newCollection(project, {}, { "leave.md": "# Carry\nCarry over 5 days.\n# Pay\nMonthly." });
  await project.publish(line("Book", [end("Booked")], { access: { approval: true } }));
  const door = await project.publish(line("Help desk", [superAgent()]));
  const host = await startEmbedHost(api.ok.bind(api), door.id, { sub: "ann" });
  expect(statSync("public/embed.js").size).toBeLessThan(5000);

  // The site is listed from the pages this time.
  await api.ok("DELETE", `/workflows/${door.id}/embed`);
  await page.goto(`${home}/workflows/${door.id}/run`);
  await page.getByRole("button", { name: "Use this" }).click();
  await page.getByRole("tab", { name: "Embed" }).click();
  await page.getByRole("button", { name: "Set it up" }).click();
  await page.getByLabel("Sites").fill(host.url);
  await page.getByRole("button", { name: "Save" }).click();
  host.secret = await page.getByRole("textbox", { name: "Secret" }).inputValue();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByLabel("Script tag snippet")).toHaveText(host.script);
  await expectAccessible(page);

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.setCookieControls", {
    enableThirdPartyCookieRestriction: true,
    disableThirdPartyCookieMetadata: true,
    disableThirdPartyCookieHeuristics: true,
  });
  let bubble = await openBubble(page, host.url);
  await expect(bubble.getByRole("heading", { name: "Help desk", level: 1 })).toBeVisible();
  expect(await page.evaluate(() => document.styleSheets.length)).toBe(0);
  // The token in hand is now refused, so the upload must get a new one.
  host.secret = (await api.ok("POST", `/workflows/${door.id}/embed/secret`)).secret;
  const picture = { name: "form.png", mimeType: "image/png", buffer: Buffer.from(samplePng()) };
  await bubble.locator("input[type=file]").setInputFiles(picture);
  await expect(bubble.locator("img")).toHaveJSProperty("complete", true);
  await expect(bubble.locator("img")).not.toHaveJSProperty("naturalWidth", 0);
  expect(host.tokensSigned).toBe(2);
  await askInBubble(bubble, "Book Friday off");
  await bubble.getByRole("button", { name: "Approve" }).click();
  await expect(bubble.getByText("Booked.", { exact: true })).toBeVisible();
  rest.open();
  await bubble.getByRole("button", { name: "Source 1: leave.md" }).click();
  await expect(bubble.getByRole("dialog")).toContainText("Carry over 5 days.");
  await page.keyboard.press("Escape");
  await bubble.getByRole("button", { name: "Helpful", exact: true }).click();
  await expect(bubble.getByRole("button", { name: "Helpful", pressed: true })).toBeVisible();
  const download = page.waitForEvent("download");
  await bubble.getByRole("link", { name: "Download form.png" }).click();
  expect(readFileSync(await (await download).path())).toEqual(picture.buffer);

  await page.goto(`${home}/settings/spending`);
  await page.getByRole("button", { name: "Add cap" }).click();
  await page.getByRole("combobox", { name: "For" }).click();
  await page.getByRole("option", { name: "Each user" }).click();
  await page.getByLabel("Most in a month").fill("2");
  await page.getByRole("button", { name: "Save cap" }).click();
  await expect(page.getByRole("list", { name: "Caps" })).toContainText("Reached");
  await page.goto(`${home}/overview`);
  await expect(page.getByRole("table", { name: "Cost by user" })).toContainText("ann");

  bubble = await openBubble(page, host.url);
  await bubble.getByRole("button", { name: "Earlier conversations" }).click();
  await bubble.getByRole("menuitem", { name: "Book Friday off" }).click();
  await expect(bubble.getByText("You keep 5 days")).toBeVisible();
  await askInBubble(bubble, "And Monday?");
  await expect(bubble.getByText("You have reached your monthly spending cap")).toBeVisible();
  await bubble.getByRole("button", { name: "Close the chat" }).click();
  await expect(page.getByRole("button", { name: "Chat" })).toBeFocused();

  host.user = null;
  bubble = await openBubble(page, host.url);
  await expect(bubble.getByText("Sign in to this site to use the chat.")).toBeVisible();

  await api.ok("PUT", `/workflows/${door.id}/embed`, { origins: ["http://localhost:1"] });
  const refusal = page.waitForEvent("console", (it) => it.text().includes("frame-ancestors"));
  await openBubble(page, host.url);
  await refusal;
  host.close();
});
