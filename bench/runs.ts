// Runs a second and latency of two workloads, over HTTP, against the built product on its own database.
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Json } from "@/lib/contract/json";
import { startModelServer } from "@/test/model-server";
import { cleanUp, startServer } from "@/test/process";
import { closedLoop } from "./closed-loop";
import { apiOf, chain, delegate, delegatingModel, type Workload } from "./workloads";

const { values } = parseArgs({ options: { seconds: { type: "string", default: "10" } } });
const seconds = Number(values.seconds);
const CLIENTS = 16;

const server = await startServer();
const model = await startModelServer(delegatingModel);
const post = apiOf(server.url, server.adminKey);

async function measure(name: string, { workflowId, input, expected }: Workload): Promise<void> {
  const run = async (): Promise<void> => {
    const path = `/workflows/${workflowId}/executions`;
    const { output } = await post<{ output: Json }>(path, { input, wait: true });
    if (JSON.stringify(output) !== JSON.stringify(expected)) {
      throw new Error(`${name} gave ${JSON.stringify(output)}.`);
    }
    model.requests.length = 0;
  };
  await closedLoop(run, CLIENTS, seconds / 2);
  const alone = await closedLoop(run, 1, seconds);
  const together = await closedLoop(run, CLIENTS, seconds);
  const median = `${alone.medianMs.toFixed(1)} ms median with 1 client`;
  console.log(
    `${name}: ${together.perSecond.toFixed(0)} runs/s with ${CLIENTS} clients, ${median}`,
  );
}

try {
  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
  await measure("chain", await chain(post));
  await measure("delegate", await delegate(post, model.url, 3));
  await measure("delegate, 50 on offer", await delegate(post, model.url, 50));
} finally {
  await model.close();
  await cleanUp();
}
