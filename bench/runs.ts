// Throughput, latency, memory and start of the built product, and of its peers if asked. docs/figures.md has the method.
import { parseArgs } from "node:util";
import { Agent, setGlobalDispatcher } from "undici";
import { cleanUp } from "@/test/process";
import { MACHINE } from "./machine";
import { N8N } from "./n8n";
import { peerRefusal } from "./peer";
import { LANGGRAPH, prepareLangGraph } from "./runs/langgraph";
import { measureSide, type Result } from "./runs/measure";
import { FASTEST, type N8nData, prepareN8n, setUpN8n } from "./runs/n8n";
import { type Figures, report, type SideName } from "./runs/report";
import { startScriptedModel } from "./runs/scripted-model";
import type { Side } from "./runs/side";
import { prepareSwitchboard } from "./runs/switchboard";

const ANSWER_TIMEOUT_MS = 120_000;

const { values } = parseArgs({
  options: {
    seconds: { type: "string", default: "20" },
    stored: { type: "string", default: "100000" },
    n8n: { type: "string" },
    langgraph: { type: "string" },
  },
});
const { n8n, langgraph } = values;
const [seconds, stored] = [Number(values.seconds), Number(values.stored)];

const refusal =
  (!(Number.isFinite(seconds) && seconds > 0) && "--seconds takes a number above 0.") ||
  (!(Number.isInteger(stored) && stored > 0) && "--stored takes a whole number above 0.") ||
  (n8n && peerRefusal(n8n, N8N)) ||
  (langgraph && peerRefusal(langgraph, LANGGRAPH));
if (refusal) {
  console.error(refusal);
  process.exit(1);
}

setGlobalDispatcher(new Agent({ headersTimeout: ANSWER_TIMEOUT_MS }));
const model = await startScriptedModel();

const sides = new Map<SideName, () => Promise<Side>>();
sides.set("Switchboard", () => prepareSwitchboard(model.url, stored));
if (n8n) {
  let data: Promise<N8nData> | undefined;
  const prepare = async (settings?: object): Promise<Side> =>
    prepareN8n(await (data ??= setUpN8n(n8n, model.url)), settings);
  sides.set("n8n, default", () => prepare());
  sides.set("n8n, fastest", () => prepare(FASTEST));
}
if (langgraph) sides.set("LangGraph", () => prepareLangGraph(langgraph, model.url));

const results: Result[] = [];
const figures = new Map<SideName, Figures>();
try {
  for (const [name, prepare] of sides) {
    const result = await measureSide(name, prepare, seconds);
    results.push(result);
    figures.set(name, result.figures);
  }
  const versions = new Set(results.flatMap(({ description }) => description ?? []));
  console.log(`\n${[MACHINE, ...versions, `${seconds} s a measurement`].join("; ")}.\n`);
  console.log(report(figures, stored));
  for (const failure of results.flatMap(({ failures }) => failures)) {
    console.log(`\nFailed: ${failure}`);
    process.exitCode = 1;
  }
} finally {
  model.close();
  await cleanUp();
}
