import { expect, type Page } from "@playwright/test";
import { end, http, line } from "@/test/documents";
import { closeServices, gate, startService } from "@/test/web-service";
import { test } from "./editor-fixture";

test.afterAll(closeServices);

/** The server does the page's next request of this kind, and the page never hears. */
function loseReply(page: Page, isWanted = (url: URL) => !url.pathname.startsWith("/api")) {
  return page.route(isWanted, async function lose(route) {
    if (route.request().method() !== "POST") return route.fallback();
    await route.fetch();
    await route.abort();
    await page.unroute(isWanted, lose);
  });
}

test("a message and its file arrive once, through a double tap, a lost reply and a reload", async ({
  page,
  project,
}) => {
  const released = gate();
  const bank = await startService(() => released.opened);
  const pay = http("pay", bank.url, { method: "POST" });
  await project.create(line("Pay", [pay, end("**Paid:** {{ input.message }}")]), {
    published: true,
  });
  await project.visit(page, "/chat");
  const composer = page.getByRole("textbox", { name: "Message" });
  const button = (name: string) => page.getByRole("button", { name, exact: true });

  await page.clock.install();
  await composer.fill("_2*15_");
  await page.clock.pauseAt(Date.now() + 5000);
  await button("Send").click();
  await expect
    .poll(() => page.clock.runFor(5).then(() => button("Stop").count()), { intervals: [50] })
    .toBe(1);
  await button("Stop").click({ force: true });
  await page.clock.resume();
  released.open();
  await expect(page.getByRole("article")).toContainText("Paid: _2*15_");

  await loseReply(page, (url) => url.pathname.endsWith("/files"));
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "bill.txt", mimeType: "text/plain", buffer: Buffer.from("777") });
  await page
    .getByRole("list", { name: "Files to send" })
    .getByRole("button", { name: /again/i })
    .click();
  await composer.fill("pay 777");
  await loseReply(page);
  await button("Send").click();
  await expect(page.getByText("Your message may not have arrived")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("article").last()).toContainText("Paid: pay 777");
  await button("Send").click();
  await expect(page.getByText("That message had already arrived")).toBeVisible();

  await expect(page.getByRole("article")).toHaveCount(2);
  expect(bank.requests).toHaveLength(2);
  expect((await project.api("GET", `/projects/${project.id}/files`)).data).toHaveLength(1);
  project.consoleErrors = project.consoleErrors.filter((text) => !text.includes("ERR_FAILED"));
});
