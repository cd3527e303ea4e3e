// Times each feature through each way in, at its usual size and at ten times that. docs/figures.md has the method.
import { chromium } from "@playwright/test";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { findBrowser } from "@/scripts/steps/browser.js";
import { cleanUp } from "@/test/process";
import { openCompany, type Company } from "./growth/company";
import { FEATURES, type Act } from "./growth/features";
import { MACHINE } from "./machine";
import { percentile } from "./percentile";
import { startScriptedModel } from "./runs/scripted-model";

const ROUNDS = 3;
const words = process.argv.slice(2);

async function time(act: Act): Promise<number> {
  const began = performance.now();
  const own = await act();
  return typeof own === "number" ? own : performance.now() - began;
}

setLog(createLog("warn"));
const model = await startScriptedModel();
const browser = await chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu"] });
const companies: Company[] = [];
try {
  for (const scale of [1, 10]) companies.push(await openCompany(browser, model.url, scale));
  console.log(`Node ${process.version}, ${MACHINE}\n`);
  console.log("| Feature | Way in | Usual, in ms | Ten times, in ms | Ratio |");
  console.log("| --- | --- | --- | --- | --- |");
  for (const [name, way, prepare] of FEATURES) {
    if (words.length > 0 && !words.some((word) => `${name} ${way}`.includes(word))) continue;
    const sides: { act: Act; times: number[] }[] = [];
    for (const company of companies) sides.push({ act: await prepare(company), times: [] });
    for (let round = 0; round <= ROUNDS; round++)
      for (const { act, times } of sides) times.push(await time(act));
    const [usual = NaN, large = NaN] = sides.map(({ times }) => percentile(times.slice(1)));
    const cells = [usual, large].map((it) => Math.round(it).toLocaleString("en"));
    console.log(`| ${[name, way, ...cells, (large / usual).toFixed(1)].join(" | ")} |`);
  }
} finally {
  for (const company of companies) await company.close();
  await browser.close();
  model.close();
  await cleanUp();
}
