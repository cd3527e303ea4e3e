import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { runTool, stopWithNpm } from "./steps/commands.js";
import { findBrowser } from "./steps/browser.js";
import { installPackage } from "./steps/install-package.js";
import { buildCommand, buildPages, install } from "./steps/set-up.js";

const TEST_ENVIRONMENT = { env: { NODE_ENV: "test" } };

const all = process.argv.includes("all");
const chosen = process.argv.slice(2).filter((word) => word !== "all");

const CHECKS = {
  format: () => runTool("prettier", ["--check", "--log-level=warn", "."]),
  lint: () => runTool("eslint", ["--max-warnings=0", "."]),
  types: async () => {
    await runTool("next", ["typegen"], { quiet: true });
    // TypeScript 7 checks far sooner. Version 6 stays for ESLint and Next, which need its API.
    await runTool("tsc", [], { from: "typescript-7/bin" });
  },
  build: async () => {
    await buildCommand();
    await buildPages();
  },
  unit: () => runTool("vitest", ["run", ...(all ? [] : ["--tags-filter=!long"])], TEST_ENVIRONMENT),
  e2e: () => runPlaywright(all ? [] : ["--grep-invert=@long"]),
  package: async () => {
    const folder = fs.mkdtempSync(path.join(tmpdir(), "switchboard-package-"));
    process.once("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
    // PostgreSQL may run from here, as another user.
    fs.chmodSync(folder, 0o755);
    const INSTALLED_COMMAND = process.env.INSTALLED_COMMAND ?? (await installPackage(folder));
    await runPlaywright(["--config=e2e/package"], { INSTALLED_COMMAND });
  },
};

async function runPlaywright(words, variables) {
  if (!findBrowser()) await runTool("playwright", ["install", "--only-shell", "chromium"]);
  await runTool("playwright", ["test", ...words], {
    env: { ...TEST_ENVIRONMENT.env, ...variables },
  });
}

const names = new Set(chosen.length > 0 ? chosen : Object.keys(CHECKS));
if (names.has("e2e") || names.has("package")) names.add("build");
const unknown = [...names].find((name) => !Object.hasOwn(CHECKS, name));
if (unknown) {
  console.error(`No check is named ${unknown}. There are: ${Object.keys(CHECKS).join(", ")}.`);
  process.exit(1);
}

async function inTurn(...checks) {
  for (const name of checks.filter((check) => names.has(check))) {
    const began = performance.now();
    console.log(`▸ ${name}`);
    await CHECKS[name]();
    console.log(`✓ ${name} (${Math.round((performance.now() - began) / 1000)} s)`);
  }
}

stopWithNpm();
await install();
// Most of these use one core. `types` and `build` both write to .next, so they take turns.
await Promise.all([inTurn("format", "lint"), inTurn("types", "build")]);
await inTurn("unit", "package", "e2e");
console.log(`✓ in all (${Math.round(performance.now() / 1000)} s)`);
