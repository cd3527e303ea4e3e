import { cpSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { request } from "undici";
import { temporaryFolder } from "@/test/process";
import { closedLoop } from "../closed-loop";
import { ADDRESS, launchN8n, N8N, OWNER, spawnN8n } from "../n8n";
import { n8nChain, n8nDelegate, n8nTool } from "../n8n-workflow";
import { askNode, untilStarted, versionOf } from "../peer";
import { CHAIN_OUTPUT, DELEGATE_ANSWER, INPUT } from "../workloads";
import { checkAnswer } from "./check-answer";
import { firstAccount, visit } from "./session";
import type { Counts, Running, Side, Subject } from "./side";

export const FASTEST = { N8N_EXPRESSION_ENGINE: "legacy" };

/** n8n gives back a third of its memory, but only after more than a minute of idleness. */
const REST = 6;

const ANSWERS = { chain: CHAIN_OUTPUT, delegate: { output: DELEGATE_ANSWER } };

/** For n8n's Node, which has SQLite built in. */
const COUNT_SAVED = `
  new (require("node:sqlite").DatabaseSync)(process.argv[1], { readOnly: true, timeout: 5000 })
    .prepare(\`SELECT count(*) AS saved FROM execution_entity e
               JOIN execution_data d ON d.executionId = e.id
               WHERE e.status = 'success' AND e.deletedAt IS NULL\`)
    .get().saved.toString()`;

/** The data of an n8n that has the workloads. */
export interface N8nData {
  folder: string;
  home: string;
  cookie: string;
  chainId: string;
}

async function post<Reply>(route: string, body: object, headers = {}): Promise<Reply> {
  const reply = await request(ADDRESS + route, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  if (reply.statusCode >= 300) throw new Error(`${route}: ${await reply.body.text()}`);
  return (await reply.body.json()) as Reply;
}

async function run(workload: keyof typeof ANSWERS): Promise<void> {
  checkAnswer(await post(`/webhook/${workload}`, INPUT), ANSWERS[workload]);
}

function subject(workload: keyof typeof ANSWERS, executions: number): Subject {
  return {
    loop: (clients, seconds) => closedLoop(() => run(workload), clients, seconds),
    recordsPerRun: { executions },
  };
}

async function seed(modelUrl: string): Promise<Pick<N8nData, "cookie" | "chainId">> {
  const cookie = await firstAccount(`${ADDRESS}/rest/owner/setup`, OWNER);
  type Made = { id: string; versionId: string };
  const make = async (route: string, body: object): Promise<Made> =>
    (await post<{ data: Made }>(`/rest${route}`, body, { cookie })).data;
  const publish = async (workflow: object): Promise<string> => {
    const { id, versionId } = await make("/workflows", workflow);
    await make(`/workflows/${id}/activate`, { versionId });
    return id;
  };

  const data = { apiKey: "scripted", url: modelUrl };
  const credential = await make("/credentials", { name: "Scripted", type: "openAiApi", data });
  const toolIds: string[] = [];
  for (const index of [0, 1, 2]) toolIds.push(await publish(n8nTool(index)));
  await publish(n8nDelegate("delegate", credential.id, toolIds));
  return { cookie, chainId: await publish(n8nChain("chain")) };
}

export async function setUpN8n(folder: string, modelUrl: string): Promise<N8nData> {
  const home = temporaryFolder();
  const { stop } = await launchN8n(folder, home);
  return { folder, home, ...(await seed(modelUrl).finally(stop)) };
}

/** Works on a copy of the data, so that no settings meet the runs of others. */
export async function prepareN8n(data: N8nData, settings?: object): Promise<Side> {
  const { folder, cookie, chainId } = data;
  const home = temporaryFolder(tmpdir());
  cpSync(data.home, home, { recursive: true, preserveTimestamps: true });

  async function countRecords(): Promise<Counts> {
    const database = path.join(home, ".n8n/database.sqlite");
    return { executions: Number(await askNode(folder, "--print", COUNT_SAVED, database)) };
  }

  async function start(): Promise<Running> {
    const n8n = spawnN8n(folder, home, settings);
    await untilStarted(n8n, () => run("chain"));
    return {
      pids: () => [n8n.child.pid!],
      showEditor: async () => {
        // Its webhooks answer before its editor does.
        await untilStarted(n8n, () => visit(`${ADDRESS}/workflow/${chainId}`, cookie, "<html"));
        await visit(`${ADDRESS}/rest/workflows/${chainId}`, cookie, "Chain");
      },
      workloads: { chain: () => subject("chain", 1), delegate: () => subject("delegate", 4) },
      countRecords,
      stop: n8n.stop,
    };
  }

  const node = await askNode(folder, "--version");
  return {
    description: `n8n ${versionOf(folder, N8N)} on Node ${node}`,
    rest: settings ? null : REST,
    start,
  };
}
