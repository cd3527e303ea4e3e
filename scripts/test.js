import { runTool, stopWithNpm } from "./steps/commands.js";
import { findBrowser } from "./steps/browser.js";
import { buildCommand, buildPages, install } from "./steps/set-up.js";

const TEST_ENVIRONMENT = { env: { NODE_ENV: "test" } };

const CHECKS = {
  format: () => runTool("prettier", ["--check", "--log-level=warn", "."]),
  lint: () => runTool("eslint", ["--max-warnings=0", "."]),
  types: async () => {
    await runTool("next", ["typegen"], { quiet: true });
    await runTool("tsc", []);
  },
  build: async () => {
    await buildCommand();
    await buildPages();
  },
  unit: () => runTool("vitest", ["run"], TEST_ENVIRONMENT),
  e2e: async () => {
    if (!findBrowser()) await runTool("playwright", ["install", "--only-shell", "chromium"]);
    await runTool("playwright", ["test"], TEST_ENVIRONMENT);
  },
};

const names = new Set(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS));
if (names.has("e2e")) names.add("build");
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
await inTurn("unit", "e2e");
