// Time and queries of impact and of discovery, in projects of 100 and of 1,000 workflows.
import { parseArgs } from "node:util";
import { definitions } from "@/lib/nodes/definitions";
import { connectDatabase } from "@/lib/platform/db/connect";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { setSettings } from "@/lib/platform/settings/settings";
import { setNodeTypes } from "@/lib/projects/node-types";
import {
  countQueries,
  discoveryOfDoor,
  impactOfHub,
  storeLargeProject,
  type LargeProject,
} from "@/test/large-project";
import { cleanUp, temporaryFolder } from "@/test/process";
import { MACHINE } from "./machine";
import { percentile } from "./percentile";

const MOST_TIMES = 12;
const WARM_CALLS = 20;

type Work = (project: LargeProject) => Promise<unknown>;

interface Sample {
  ms: number;
  queries: number;
}

type Round = Record<"cold" | "warm", Sample[]>;

const { values } = parseArgs({ options: { rounds: { type: "string", default: "5" } } });
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error("--rounds must be 1 or more.");

async function sample(work: Work, project: LargeProject): Promise<Sample> {
  const began = performance.now();
  const queries = await countQueries(async () => JSON.stringify(await work(project)));
  return { ms: performance.now() - began, queries };
}

/** The first call in a new project is cold: none of it is in this process's caches. */
async function round(work: Work, size: number): Promise<Round> {
  const project = await storeLargeProject(size);
  const cold = [await sample(work, project)];
  const warm = [];
  for (let call = 0; call < WARM_CALLS; call++) warm.push(await sample(work, project));
  return { cold, warm };
}

function summary(samples: Sample[]): Sample {
  const queries = Math.max(...samples.map((it) => it.queries));
  return { ms: percentile(samples.map(({ ms }) => ms)), queries };
}

async function compare(name: string, work: Work): Promise<void> {
  // So that the small project does not pay for the compiler's warming up.
  await round(work, 200);
  const small: Round[] = [];
  const large: Round[] = [];
  for (let turn = 0; turn < rounds; turn++) {
    small.push(await round(work, 100));
    large.push(await round(work, 1000));
  }
  for (const cache of ["cold", "warm"] as const) {
    const few = summary(small.flatMap((it) => it[cache]));
    const many = summary(large.flatMap((it) => it[cache]));
    const times = many.ms / few.ms;
    const isMet = times <= MOST_TIMES && few.queries === many.queries;
    if (!isMet) process.exitCode = 1;
    console.log(
      `${name}, ${cache}: ${few.ms.toFixed(1)} ms with 100, ${many.ms.toFixed(1)} ms with 1,000, ` +
        `${times.toFixed(1)} times; ${few.queries} and ${many.queries} queries${isMet ? "" : " (MISSED)"}`,
    );
  }
}

setLog(createLog("warn"));
setSettings({ ...readSettings({}), secret: "bench", adminKey: "bench" });
setNodeTypes(definitions);
const postgres = await openLocalPostgres(temporaryFolder());
const connection = await connectDatabase(postgres.url);
try {
  console.log(`Node ${process.version}, ${MACHINE}`);
  await compare("Impact", impactOfHub);
  await compare("Discovery", discoveryOfDoor);
} finally {
  await connection.close();
  await postgres.close();
  await cleanUp();
}
