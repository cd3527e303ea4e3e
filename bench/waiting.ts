// What runs that only wait cost the server and its pages: first on people, then also on a slow model.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { chromium, type Browser } from "@playwright/test";
import pg from "pg";
import { createFirstAccount } from "@/e2e/session";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { findBrowser } from "@/scripts/steps/browser.js";
import { agent, humanTask, line, set } from "@/test/documents";
import { postgresPidIn } from "@/test/leftovers";
import { startModelServer } from "@/test/model-server";
import { cleanUp, startServer } from "@/test/process";
import { gate } from "@/test/web-service";
import { MACHINE } from "./machine";
import { newProfile, visitorOf } from "./pages/site";
import { timeOpening } from "./pages/timing";
import { measure, type Figures, type Probe } from "./waiting/measure";
import { apiOf, publish } from "./workloads";

const CLIENTS = 16;
/** So that the idle lists have a full first page too. */
const SEEDED = 50;
const STALL_MS = 120_000;

const { values } = parseArgs({
  options: {
    model: { type: "string", default: "2000" },
    people: { type: "string", default: "10000" },
    rounds: { type: "string", default: "7" },
    "no-pages": { type: "boolean", default: false },
  },
});
const [onModel, onPeople] = [Number(values.model), Number(values.people)];
const rounds = Number(values.rounds);
if (![onModel, onPeople, rounds - 1].every((count) => Number.isInteger(count) && count >= 0)) {
  console.error("--model and --people must be whole numbers, and --rounds one above 0.");
  process.exit(1);
}

async function repeatFor(count: number, work: (index: number) => Promise<unknown>): Promise<void> {
  let next = 0;
  const client = async (): Promise<void> => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
}

/** Throws if the count stands still for long. */
async function reach(what: string, wanted: number, count: () => Promise<number>): Promise<void> {
  for (let last = -1, since = 0; ; await sleep(500)) {
    const now = await count();
    if (now === wanted) return;
    if (now !== last) [last, since] = [now, Date.now()];
    if (Date.now() - since > STALL_MS) throw new Error(`${now} of ${wanted} runs ${what}.`);
  }
}

async function timed(what: string, work: () => Promise<void>): Promise<void> {
  const began = performance.now();
  await work();
  console.log(`${what}: ${((performance.now() - began) / 1000).toFixed(1)} s`);
}

async function pageProbes(
  browser: Browser,
  url: string,
  id: string,
): Promise<Record<string, Probe>> {
  const visitor = visitorOf(browser, await newProfile(browser));
  await visitor.again((page) => createFirstAccount(page, url));
  const open = (path: string, selector: string): Probe => {
    const address = `${url}/projects/${id}/${path}`;
    return () => visitor.again((page) => timeOpening(page, address, [{ selector }]));
  };
  return {
    "Page: runs": open("runs", "table[aria-label=Runs] tbody tr a"),
    "Page: tasks": open("tasks", "ul[aria-label=Tasks] li"),
    "Page: overview": open("overview", "ul[aria-label=Totals] li"),
  };
}

async function benchmark(browser: Browser | null, modelUrl: string): Promise<void> {
  const server = await startServer({}, { pages: browser !== null });
  const postgres = await openLocalPostgres(server.dataDir);
  const database = new pg.Client(postgres.url);
  await database.connect();
  try {
    const pids = { server: server.pid, postgres: postgresPidIn(server.dataDir) ?? 0 };
    const post = apiOf(server.url, server.adminKey);
    const { id } = await post("/projects", { name: "Waiting" });
    const connection = { base_url: modelUrl, model: "slow", idle_timeout_seconds: 3600 };
    await post(`/projects/${id}/llm-configs`, { name: "Slow", ...connection });
    const starter = async (document: object): Promise<(wait?: boolean) => Promise<void>> => {
      const path = `/workflows/${await publish(post, id, document)}/executions`;
      return async (wait = false) => void (await post(path, { input: { message: "hi" }, wait }));
    };
    const quick = await starter(line("Quick", [set("note")]));
    const ask = await starter(line("Ask", [humanTask("approve")]));
    const think = await starter(line("Think", [agent()]));
    const get = (path: string) => async (): Promise<void> => {
      const headers = { authorization: `Bearer ${server.adminKey}` };
      const reply = await fetch(`${server.url}/api/v1/projects/${id}/${path}`, { headers });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`${path}: ${text}`);
    };
    const counter = (where: string) => async (): Promise<number> =>
      Number(
        (await database.query(`SELECT count(*) FROM executions WHERE ${where}`)).rows[0].count,
      );
    const waiting = counter("status = 'waiting'");
    const succeeded = (name: string): (() => Promise<number>) =>
      counter(`status = 'succeeded' AND workflow_name = '${name}'`);
    const probes = {
      ...(browser && (await pageProbes(browser, server.url, id))),
      "API: list runs": get("executions"),
      "API: list tasks": get("tasks"),
      "API: overview": get("overview"),
      "API: a short run": () => quick(true),
    };

    await repeatFor(SEEDED, () => ask(true));
    const columns: Record<string, Figures> = { Idle: await measure(pids, probes, rounds) };
    await timed(`${onPeople} runs came to wait on people`, async () => {
      await repeatFor(onPeople, () => ask(true));
      await reach("wait on people", SEEDED + onPeople, waiting);
    });
    columns[`${onPeople} on people`] = await measure(pids, probes, rounds);
    await timed(`${onModel} runs came to wait on the model`, async () => {
      await repeatFor(onModel, () => think());
      await reach("reached the model", onModel, async () => model.requests.length);
    });
    columns[`And ${onModel} on a model`] = await measure(pids, probes, rounds);
    printTable(columns);

    await timed(`The model answered, and its ${onModel} runs succeeded`, async () => {
      answer.open();
      await reach("of the model succeeded", onModel, succeeded("Think"));
    });
    const tasks = (await database.query<{ id: string }>("SELECT id FROM tasks")).rows;
    await timed(`${tasks.length} tasks were answered, and their runs succeeded`, async () => {
      await repeatFor(tasks.length, (index) =>
        post(`/tasks/${tasks[index]?.id}/complete`, { decision: "approved" }),
      );
      await reach("of people succeeded", SEEDED + onPeople, succeeded("Ask"));
    });
    if (model.requests.length !== onModel) throw new Error("A model request was repeated.");
  } finally {
    await database.end();
    await postgres.close();
  }
}

function printTable(columns: Record<string, Figures>): void {
  const names = Object.keys(columns);
  const rows = Object.keys(columns.Idle ?? {}).map((figure) => [
    figure,
    ...names.map((name) => columns[name]?.[figure]),
  ]);
  const table = [["", ...names], ["---", ...names.map(() => "---")], ...rows];
  console.log(`\n${table.map((row) => `| ${row.join(" | ")} |`).join("\n")}\n`);
}

setLog(createLog("warn"));
console.log(`Node ${process.version}, ${MACHINE}`);
const answer = gate();
const model = await startModelServer(() => answer.opened.then(() => ({ text: "Done." })));
const browser = values["no-pages"]
  ? null
  : await chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu"] });
try {
  await benchmark(browser, model.url);
} finally {
  await browser?.close();
  await cleanUp();
  await model.close();
}
