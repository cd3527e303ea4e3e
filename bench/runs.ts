// Throughput, latency, memory and start of the built product, and of its peers if asked. docs/figures.md has the method.
import { tmpdir } from "node:os";
import { parseArgs } from "node:util";
import { Agent, setGlobalDispatcher } from "undici";
import { cleanUp, temporaryFolder } from "@/test/process";
import { MACHINE } from "./machine";
import { N8N } from "./n8n";
import { peerRefusal } from "./peer";
import { LANGGRAPH, prepareLangGraph } from "./runs/langgraph";
import { measureSides, type Result } from "./runs/measure";
import { FASTEST, type N8nData, prepareN8n, setUpN8n } from "./runs/n8n";
import { report, type SideName } from "./runs/report";
import { startScriptedModel } from "./runs/scripted-model";
import { type Side, WORKLOADS } from "./runs/side";
import { prepareSwitchboard } from "./runs/switchboard";

const ANSWER_TIMEOUT_MS = 120_000;

const ROUNDS = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: "string", default: "20" },
    stored: { type: "string", default: "100000" },
    n8n: { type: "string" },
    langgraph: { type: "string" },
  },
});
const { n8n, langgraph } = values;
const [seconds, stored] = [Number(values.seconds), Number(values.stored)];
const workloads = WORKLOADS.filter(
  (name) => positionals.length === 0 || positionals.includes(name),
);

const refusal =
  (workloads.length < positionals.length && `The workloads are ${WORKLOADS.join(", ")}.`) ||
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

type Entry = [SideName, () => Promise<Side>];

// On a disk: in memory, `fsync` would cost nothing.
const dataDir = temporaryFolder(tmpdir());
const together: Entry[] = [["Switchboard", () => prepareSwitchboard(dataDir, model.url, stored)]];
if (langgraph) together.push(["LangGraph", () => prepareLangGraph(langgraph, dataDir, model.url)]);
const groups = [together];
// Each n8n takes the same ports, and so runs by itself.
if (n8n) {
  let data: Promise<N8nData> | undefined;
  const prepare = async (settings?: object): Promise<Side> =>
    prepareN8n(await (data ??= setUpN8n(n8n, model.url)), settings);
  groups.push([["n8n, default", () => prepare()]], [["n8n, fastest", () => prepare(FASTEST)]]);
}

const results: Result[] = [];
try {
  for (const sides of groups)
    results.push(...(await measureSides(sides, { seconds, rounds: ROUNDS, workloads })));
  const figures = new Map(results.map(({ name, figures }) => [name, figures]));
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
