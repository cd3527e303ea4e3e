import { once } from "node:events";
import { symlinkSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { temporaryFolder } from "@/test/process";
import { askNode, type Peer, spawnPeer, versionOf } from "../peer";
import { CALLS_OUTPUT, CHAIN_OUTPUT, DELEGATE_ANSWER, INPUT } from "../workloads";
import type { Running, Side, Subject } from "./side";

export const LANGGRAPH = "@langchain/langgraph";

const ANSWERS = {
  chain: CHAIN_OUTPUT,
  calls: CALLS_OUTPUT,
  delegate: DELEGATE_ANSWER,
  chat: DELEGATE_ANSWER,
};

/** Has langgraph-app.js carry out one of its orders. */
async function order<Value>(app: Peer, ...words: (string | number)[]): Promise<Value> {
  app.child.send(words, () => {});
  const [{ value, error }] = await Promise.race([
    once(app.child, "message"),
    app.exited.then(() => [{ error: `LangGraph's process ended:\n${app.output()}` }]),
  ]);
  if (error) throw new Error(error);
  return value;
}

/** Its checkpoints go to the database of the Switchboard that has `dataDir`. */
export async function prepareLangGraph(
  folder: string,
  dataDir: string,
  modelUrl: string,
): Promise<Side> {
  const home = temporaryFolder();
  const outfile = path.join(home, "app.mjs");
  symlinkSync(path.resolve(folder, "node_modules"), path.join(home, "node_modules"));
  await build({
    entryPoints: [fileURLToPath(new URL("langgraph-app.js", import.meta.url))],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });

  async function start(): Promise<Running> {
    const postgres = await openLocalPostgres(dataDir);
    const given = JSON.stringify({
      databaseUrl: postgres.url,
      modelUrl,
      input: INPUT,
      answers: ANSWERS,
    });
    const app = spawnPeer({ folder, name: LANGGRAPH, home }, [outfile, given], { messages: true });
    const stop = (): Promise<void> => app.stop().then(() => postgres.close());
    await order(app, "run", "chain").catch(async (error: unknown) => {
      await stop();
      throw error;
    });
    const subject = (workload: keyof typeof ANSWERS, checkpoints: number): Subject => ({
      loop: (clients, seconds) => order(app, "loop", workload, clients, seconds),
      recordsPerRun: { threads: 1, checkpoints },
    });
    return {
      pids: () => [app.child.pid!],
      // A graph has a checkpoint for its input, one for its start and one for each step.
      workloads: {
        chain: () => subject("chain", 12),
        calls: () => subject("calls", 7),
        delegate: () => subject("delegate", 5 + 3 * 3),
        chat: () => subject("chat", 6 + 3 * 3),
      },
      countRecords: () => order(app, "count"),
      stop,
    };
  }

  // The first start makes its tables.
  await (await start()).stop();
  const node = await askNode(folder, "--version");
  return {
    description: `LangGraph ${versionOf(folder, LANGGRAPH)} on Node ${node}`,
    rest: 1,
    start,
  };
}
