// Scores a model's first turn on the Berkeley Function Calling Leaderboard, through Switchboard and bare.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { setSettings } from "@/lib/platform/settings/settings";
import { CONNECTION_APIS } from "@/lib/projects/connection-schema";
import { TEST_SECRET } from "@/test/keys";
import { cleanUp, startServer } from "@/test/process";
import { readSample, type Case } from "./delegation/cases";
import { report, SIDES, type Outcome, type Side } from "./delegation/report";
import { askBare, askThroughProduct, type FirstTurn, type Target } from "./delegation/sides";
import { productAt } from "./run-evaluation";

interface Options {
  baseUrl: string;
  model: string;
  api: Target["api"];
  sample: number;
  multiple?: number;
  maxTokens?: number;
  irrelevanceMaxTokens?: number;
  side?: Side;
  log?: string;
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text))
    throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

const command = new Command("npm run bench -- delegation")
  .argument("[folder]", "the folder that holds BFCL_v4_multiple.json", process.env.BFCL_DIR)
  .requiredOption(
    "--base-url <url>",
    "the model server's address. Its key is read from MODEL_API_KEY",
  )
  .requiredOption("--model <name>", "the model")
  .addOption(
    new Option("--api <name>", "the protocol")
      .choices(CONNECTION_APIS.filter((api) => api !== "offline"))
      .default("chat"),
  )
  .option("--sample <count>", "how many questions", count, 60)
  .option("--multiple <count>", "how many of those are from `multiple` (default: half)", count)
  .option("--max-tokens <count>", "the longest reply", count)
  .option("--irrelevance-max-tokens <count>", "the same, where only a reply's start counts", count)
  .addOption(new Option("--side <name>", "ask only this side").choices(SIDES))
  .option("--log <file>", "keeps each reply. Questions that it already holds are not asked again")
  .parse();
const options = command.opts<Options>();
const folder: string | undefined = command.processedArgs[0];
const cases = folder
  ? readSample(folder, options.sample, options.multiple)
  : command.error(
      "Name the folder that holds BFCL_v4_multiple.json, as an argument or in BFCL_DIR.",
    );

function targetFor({ expected }: Case): Target {
  const { api, baseUrl, model, maxTokens, irrelevanceMaxTokens } = options;
  return {
    api,
    base_url: baseUrl,
    model,
    api_key: process.env.MODEL_API_KEY ?? null,
    max_tokens: (expected ? maxTokens : (irrelevanceMaxTokens ?? maxTokens)) ?? null,
  };
}

function readLog(file: string | undefined): Outcome[] {
  if (!file || !existsSync(file)) return [];
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  const logged = lines.map((line): Outcome & { model: string } => JSON.parse(line));
  return logged.filter(({ model }) => model === options.model);
}

async function open(side: Side): Promise<(item: Case, target: Target) => Promise<FirstTurn>> {
  if (side === "bare") return askBare;
  const { url, adminKey } = await startServer();
  const product = productAt(url, adminKey);
  return (item, target) => askThroughProduct(product, item, target);
}

setSettings({ ...readSettings({}), secret: TEST_SECRET });
const outcomes = readLog(options.log);
try {
  // One side after the other, so that the server's prefix cache serves each.
  for (const side of options.side ? [options.side] : SIDES) {
    const unasked = cases.filter(
      ({ id }) => !outcomes.some((it) => it.id === id && it.side === side),
    );
    if (unasked.length === 0) continue;
    const ask = await open(side);
    for (const item of unasked) {
      const outcome = { side, id: item.id, ...(await ask(item, targetFor(item))) };
      outcomes.push(outcome);
      const line = JSON.stringify({ model: options.model, ...outcome });
      if (options.log) appendFileSync(options.log, `${line}\n`);
      console.error(`${side} ${item.id}: ${outcome.calls.map(({ name }) => name).join(", ")}`);
    }
  }
} finally {
  await cleanUp();
}
const { text, isMissed } = report(cases, outcomes);
console.log(text);
process.exitCode = isMissed ? 1 : 0;
