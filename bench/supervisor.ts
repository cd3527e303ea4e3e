// What 200 decisions cost against 20, in time and in stored bytes, over HTTP against the built product.
import pg from "pg";
import { DONE, type SupervisorOutput } from "@/lib/nodes/supervisor/records";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { set } from "@/test/documents";
import { startModelServer } from "@/test/model-server";
import { cleanUp, startServer, temporaryFolder } from "@/test/process";
import { decision, supervisor, team } from "@/test/teams";
import { MACHINE } from "./machine";
import { percentile } from "./percentile";
import { apiOf, publish } from "./workloads";

const ROUNDS = 7;
const [FEW, MANY] = [20, 200];
const WORKERS = ["a", "b", "c", "d"];

interface Cost {
  milliseconds: number;
  bytes: number;
  longestPrompt: number;
}

let left = 0;
const model = await startModelServer(() =>
  --left > 0 ? decision(WORKERS[left % WORKERS.length] ?? "", `Task ${left}`) : decision(DONE, ""),
);
setLog(createLog("warn"));
const postgres = await openLocalPostgres(temporaryFolder());
const server = await startServer({ DATABASE_URL: postgres.url });
const database = new pg.Pool({ connectionString: postgres.url });
const post = apiOf(server.url, server.adminKey);

/** Every row of every table as text, so neither compression nor free space in pages hides anything. */
async function storedBytes(): Promise<number> {
  const { rows: tables } = await database.query<{ name: string }>(
    "SELECT relid::regclass::text AS name FROM pg_stat_user_tables",
  );
  const sizes = tables.map(({ name }) => `SELECT octet_length(t::text) AS size FROM ${name} t`);
  const { rows } = await database.query<{ sum: string }>(
    `SELECT sum(size) FROM (${sizes.join(" UNION ALL ")}) sizes`,
  );
  return Number(rows[0]?.sum);
}

async function costOf(workflowId: string, decisions: number): Promise<Cost> {
  left = decisions;
  const before = await storedBytes();
  const start = performance.now();
  const run = await post<{ output: SupervisorOutput | null }>(
    `/workflows/${workflowId}/executions`,
    { input: { message: "Go." }, wait: true },
  );
  const milliseconds = performance.now() - start;
  if (run.output?.decisions.length !== decisions)
    throw new Error(`The run gave ${JSON.stringify(run)}.`);
  const prompts = model.requests.splice(0).map(({ body }) => JSON.stringify(body.messages).length);
  return {
    milliseconds,
    bytes: (await storedBytes()) - before,
    longestPrompt: Math.max(...prompts),
  };
}

function summary(decisions: number, costs: Cost[]): Cost {
  const median = (field: keyof Cost): number => percentile(costs.map((cost) => cost[field]));
  const cost = {
    milliseconds: median("milliseconds"),
    bytes: median("bytes"),
    longestPrompt: median("longestPrompt"),
  };
  console.log(
    `${decisions} decisions: ${cost.milliseconds.toFixed(0)} ms, ${(cost.bytes / 1000).toFixed(0)} kB stored, longest prompt ${cost.longestPrompt} characters`,
  );
  return cost;
}

try {
  console.log(`Node ${process.version}, ${MACHINE}`);
  const project = await post("/projects", { name: "Team" });
  await post(`/projects/${project.id}/llm-configs`, {
    name: "Scripted",
    base_url: model.url,
    model: "scripted",
  });
  const workers = WORKERS.map((id) =>
    set(id, { response: `{{ team.task }}: ${"word ".repeat(100)}` }),
  );
  const workflowId = await publish(
    post,
    project.id,
    team([supervisor("boss", WORKERS, { max_iterations: MANY }), ...workers]),
  );

  await costOf(workflowId, MANY);
  const [short, long]: [Cost[], Cost[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    short.push(await costOf(workflowId, FEW));
    long.push(await costOf(workflowId, MANY));
  }
  const [few, many] = [summary(FEW, short), summary(MANY, long)];
  const times = (field: keyof Cost): string => (many[field] / few[field]).toFixed(1);
  console.log(`${times("milliseconds")} times the time, ${times("bytes")} times the bytes`);
} finally {
  await Promise.all([model.close(), database.end(), server.kill()]);
  await postgres.close();
  await cleanUp();
}
