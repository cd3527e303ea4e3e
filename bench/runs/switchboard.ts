import { randomUUID } from "node:crypto";
import type { Json } from "@/lib/core/json";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { freePort } from "@/lib/platform/settings/free-port";
import { postgresPidIn } from "@/test/leftovers";
import { spawnCommand, startServer } from "@/test/process";
import { query } from "@/test/query";
import { closedLoop } from "../closed-loop";
import { untilStarted } from "../peer";
import { apiOf, calls, chain, delegate, frontDoor, type Post, type Workload } from "../workloads";
import { checkAnswer } from "./check-answer";
import { nextUser } from "./next-user";
import { firstAccount, visit } from "./session";
import type { Counts, Running, Side, Subject } from "./side";
import { copyRun } from "./stored-runs";

const ACCOUNT = { name: "Bench", email: "bench@example.com", password: "a long enough password" };
const CHAIN_RECORDS = { runs: 1, steps: 12, spans: 0 };
/** Four runs of three steps each. The spans are the memory read, two model turns and three calls. */
const DELEGATE_RECORDS = { runs: 4, steps: 12, spans: 6 };
/** The memory pass and its request add a span each. */
const CHAT_RECORDS = { ...DELEGATE_RECORDS, spans: 8 };
const CALLS_RECORDS = { runs: 1, steps: 7, spans: 0 };

interface Answer {
  id: string;
  project_id: string;
  output: Json;
  error: Json;
}

async function run(
  post: Post,
  { workflowId, input, expected }: Workload,
  more?: object,
): Promise<Answer> {
  const body = { input, wait: true, ...more };
  const answer = await post<Answer>(`/workflows/${workflowId}/executions`, body);
  checkAnswer(answer.error ?? answer.output, expected);
  return answer;
}

/** Connects only for as long as needed, so as to add nothing to the memory that is measured. */
async function withDatabase<Result>(
  dataDir: string,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const postgres = await openLocalPostgres(dataDir);
  return use(postgres.url).finally(() => postgres.close());
}

async function countDurableRecords(url: string): Promise<Counts> {
  const [unsafe] = await query(
    url,
    `SELECT name || ' is ' || setting AS fault FROM pg_settings
     WHERE name IN ('fsync', 'synchronous_commit', 'full_page_writes') AND setting <> 'on'
     UNION ALL SELECT relname || ' is unlogged' FROM pg_class WHERE relpersistence = 'u'`,
  );
  if (unsafe) throw new Error(`The database is not durable: ${unsafe.fault}.`);
  const [counts] = await query(
    url,
    `SELECT (SELECT count(*)::int FROM executions WHERE status = 'succeeded') AS runs,
            (SELECT count(*)::int FROM steps WHERE status = 'succeeded') AS steps,
            (SELECT count(*)::int FROM spans WHERE finished_at IS NOT NULL) AS spans`,
  );
  return counts as Counts;
}

export async function prepareSwitchboard(
  dataDir: string,
  modelUrl: string,
  storedRuns: number,
): Promise<Side> {
  const variables = {
    SWITCHBOARD_DATA_DIR: dataDir,
    SWITCHBOARD_ALLOW_HOSTS: new URL(modelUrl).host,
    PORT: String(await freePort()),
  };
  const first = await startServer(variables, { pages: true });
  const { url } = first;
  const post = apiOf(url, first.adminKey);
  const setUp = async (): Promise<[cookie: string, chain: Workload, delegate: Workload]> => [
    await firstAccount(`${url}/api/auth/setup`, ACCOUNT),
    await chain(post),
    await delegate(post, modelUrl, 3),
  ];
  const [cookie, chained, delegated] = await setUp().finally(() => first.kill());
  if (postgresPidIn(dataDir)) throw new Error("PostgreSQL outlived the server that started it.");

  const subject = (workload: Workload, recordsPerRun: Counts, more?: () => object): Subject => ({
    loop: (clients, seconds) =>
      closedLoop(async () => void (await run(post, workload, more?.())), clients, seconds),
    recordsPerRun,
  });

  async function start(): Promise<Running> {
    const server = await spawnCommand(["start"], variables);
    const stop = (): Promise<unknown> => server.kill();
    let projectId = "";
    await untilStarted({ ...server, stop }, async () => {
      projectId = (await run(post, chained)).project_id;
    });
    return {
      pids: () => {
        const database = postgresPidIn(dataDir);
        if (!database) throw new Error("PostgreSQL's process was not found.");
        return [server.pid, database];
      },
      showEditor: () =>
        visit(`${url}/projects/${projectId}/workflows/${chained.workflowId}`, cookie, "Chain"),
      workloads: {
        chain: () => subject(chained, CHAIN_RECORDS),
        delegate: () => subject(delegated, DELEGATE_RECORDS),
        calls: async () => subject(await calls(post, modelUrl), CALLS_RECORDS),
        chat: async () =>
          subject(await frontDoor(post, modelUrl), CHAT_RECORDS, () => ({
            user_id: nextUser(),
            conversation_id: randomUUID(),
          })),
        onOffer: async () => subject(await delegate(post, modelUrl, 50), DELEGATE_RECORDS),
        stored: async () => {
          const { id } = await run(post, delegated);
          const copies = Math.ceil(storedRuns / DELEGATE_RECORDS.runs);
          await withDatabase(dataDir, (database) => copyRun(database, id, copies));
          return subject(delegated, DELEGATE_RECORDS);
        },
      },
      countRecords: () => withDatabase(dataDir, countDurableRecords),
      stop,
    };
  }

  const postgres = await withDatabase(dataDir, (database) =>
    query(database, "SHOW server_version"),
  );
  return {
    description: `Switchboard on Node ${process.version} and PostgreSQL ${postgres[0]?.server_version}`,
    rest: 1,
    start,
  };
}
