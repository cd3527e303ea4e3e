import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/steps/browser.js";

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    // An animation would keep a core busy drawing for as long as a run goes.
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findBrowser(),
      // With one renderer for all its tabs, a context compiles each script once.
      args: ["--disable-gpu", "--renderer-process-limit=1", "--disable-site-isolation-trials"],
    },
  },
});
