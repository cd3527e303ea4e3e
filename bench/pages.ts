// How the editor and the Debugger bear large workflows and many runs, in a browser, against the built product.
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { findBrowser } from "@/scripts/steps/browser.js";
import { cleanUp } from "@/test/process";
import { MACHINE } from "./machine";
import { N8N } from "./n8n";
import { editWorkflow } from "./pages/edit-workflow";
import { listRuns } from "./pages/list-runs";
import { startN8n } from "./pages/n8n-editor";
import { openRun } from "./pages/open-run";
import { openWorkflow } from "./pages/open-workflow";
import { openSite, type Site } from "./pages/site";
import { peerRefusal } from "./peer";

const { values, positionals } = parseArgs({
  options: { n8n: { type: "string" } },
  allowPositionals: true,
});

async function using<Held extends { close(): Promise<void> }>(
  opening: Promise<Held>,
  use: (held: Held) => Promise<void>,
): Promise<void> {
  const held = await opening;
  await use(held).finally(() => held.close());
}

const BENCHMARKS: Record<string, (site: Site) => Promise<void>> = {
  open: (site) =>
    values.n8n
      ? using(startN8n(browser, values.n8n), (n8n) => openWorkflow(site, n8n))
      : openWorkflow(site),
  edit: editWorkflow,
  run: openRun,
  list: (site) => using(openSite(browser), (large) => listRuns(site, large)),
};

const names = Object.keys(BENCHMARKS);
const unknown = positionals.find((name) => !names.includes(name));
const refusal = unknown
  ? `There is no page benchmark "${unknown}". Choose from ${names.join(", ")}.`
  : values.n8n && peerRefusal(values.n8n, N8N);
if (refusal) {
  console.error(refusal);
  process.exit(1);
}

setLog(createLog("warn"));
const browser = await chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu"] });
try {
  console.log(`Node ${process.version}, Chromium ${browser.version()}, ${MACHINE}`);
  for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
    if (positionals.length === 0 || positionals.includes(name))
      await using(openSite(browser), benchmark);
  }
} finally {
  await browser.close();
  await cleanUp();
}
