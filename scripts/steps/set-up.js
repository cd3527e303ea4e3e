// These steps run before anything is installed, so they import only Node's own modules at the top.
import { BUNDLE_OPTIONS, writeBundle } from "./bundle.js";
import { ROOT, runNpm, runTool } from "./commands.js";
import { isInstalled, unlessFresh } from "./freshness.js";
import { writeLicenses } from "./licenses.js";
import { makePagesPortable } from "./portable-pages.js";

const CLIENT_INPUTS = ["prisma/schema.prisma", "package-lock.json"];
const COMMAND_INPUTS = [
  ...CLIENT_INPUTS,
  "lib",
  "examples",
  "package.json",
  "tsconfig.json",
  "scripts/steps",
];
const PAGE_INPUTS = [...COMMAND_INPUTS, "app", "components", "next.config.js", "postcss.config.js"];

/** The oldest minor version of each major that is supported. Later majors all are. */
const OLDEST_NODE = { 20: 19, 22: 12, 24: 0 };

function checkNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > 24 || minor >= OLDEST_NODE[major]) return;
  console.error(`Switchboard needs Node 20.19, 22.12, 24 or newer. This is ${process.version}.`);
  process.exit(1);
}

/** Installs the packages and generates Prisma's client. */
export async function install() {
  checkNode();
  if (!isInstalled(ROOT)) {
    console.error("Installing packages…");
    // No package needs its install script, and Prisma's would download an engine.
    const options = ["--include=dev", "--include=optional", "--ignore-scripts", "--no-audit"];
    await runNpm(["ci", ...options, "--no-fund", "--no-update-notifier"], { quiet: true });
  }
  await unlessFresh(ROOT, "lib/platform/db/generated", CLIENT_INPUTS, () =>
    // Generating never runs the schema engine, but downloads it unless told of some file.
    runTool("prisma", ["generate"], {
      quiet: true,
      env: { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath },
    }),
  );
}

export async function buildCommand() {
  await unlessFresh(ROOT, "dist", COMMAND_INPUTS, async () => {
    const { build } = await import("esbuild");
    writeBundle((await build(BUNDLE_OPTIONS)).outputFiles);
  });
}

export async function buildPages() {
  await unlessFresh(ROOT, ".next", PAGE_INPUTS, async () => {
    console.error("Building the pages…");
    await runTool("next", ["build"], { quiet: true, env: { NODE_ENV: "production" } });
    makePagesPortable();
    writeLicenses();
  });
}

export async function buildEverything() {
  await install();
  await buildCommand();
  await buildPages();
}
