import { existsSync } from "node:fs";
import path from "node:path";

// The shell is Chromium without its own interface, which every test would otherwise draw.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome-stable",
  "google-chrome",
];

/** @returns {string | undefined} The browser for Playwright. Undefined means its own. */
export function findBrowser() {
  const chosen = process.env.SWITCHBOARD_BROWSER;
  if (!chosen) return NAMES.map(onPath).find(Boolean);
  const browser = onPath(chosen);
  if (!browser) throw new Error(`SWITCHBOARD_BROWSER must name a program, not "${chosen}".`);
  return browser;
}

function onPath(name) {
  const folders = name.includes(path.sep) ? ["."] : (process.env.PATH ?? "").split(path.delimiter);
  return folders.map((folder) => path.resolve(folder, name)).find(existsSync);
}
