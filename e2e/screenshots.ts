// Takes the pictures in docs/images from the example project. Run by `npm run screenshots`.
import { chromium } from "@playwright/test";
import sharp from "sharp";
import { apiOf } from "@/bench/workloads";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import config from "@/playwright.config.js";
import { cleanUp, startServer, temporaryFolder } from "@/test/process";
import { SCENES, VIEWPORT, type Stage } from "./pictures/scenes";
import { createFirstAccount } from "./session";

setLog(createLog("warn"));
const postgres = await openLocalPostgres(temporaryFolder());
const server = await startServer({ DATABASE_URL: postgres.url }, { pages: true });
const browser = await chromium.launch(config.use?.launchOptions);
try {
  const page = await browser.newPage({
    viewport: VIEWPORT,
    deviceScaleFactor: 1.5,
    reducedMotion: "reduce",
  });
  await createFirstAccount(page, server.url);
  const stage: Stage = {
    page,
    home: page.url().replace(/\/workflows\/.*/, ""),
    post: apiOf(server.url, server.adminKey),
    databaseUrl: postgres.url,
  };

  for (const [name, arrange] of Object.entries(SCENES)) {
    await arrange(stage);
    await page.mouse.move(0, 0);
    await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());
    await page.getByRole("status", { name: "Loading" }).first().waitFor({ state: "hidden" });
    const picture = await page.screenshot({ animations: "disabled" });
    await sharp(picture).png({ palette: true, dither: 0 }).toFile(`docs/images/${name}.png`);
  }
} finally {
  await browser.close();
  await server.kill();
  await postgres.close();
  await cleanUp();
}
