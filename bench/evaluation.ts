// An evaluation against the same runs alone, over HTTP against the built product. Then one through a kill.
import { parseArgs } from "node:util";
import type { EvaluationDetail } from "@/lib/features/evaluations/views";
import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { createLog } from "@/lib/platform/settings/create-log";
import { setLog } from "@/lib/platform/settings/log";
import { cleanUp, startServer, temporaryFolder } from "@/test/process";
import { MACHINE } from "./machine";
import { evaluationWhen, productAt, runEvaluation } from "./run-evaluation";
import { startScriptedModel } from "./runs/scripted-model";
import { delegate } from "./workloads";

const TARGET = 1.5;
const WARM_UP = 100;
/** An evaluation's default, and so the number of callers on the other side. */
const AT_ONCE = 4;

const { values } = parseArgs({
  options: { cases: { type: "string", default: "1000" }, rounds: { type: "string", default: "2" } },
});
const [size, rounds] = [Number(values.cases), Number(values.rounds)];

setLog(createLog("warn"));
const model = await startScriptedModel();
const postgres = await openLocalPostgres(temporaryFolder());
let server = await startServer({ DATABASE_URL: postgres.url });
let product = productAt(server.url, server.adminKey);
const { workflowId } = await delegate(product.post, model.url, 1);
const questions = (count: number): string[] =>
  Array.from({ length: count }, (_, at) => `Question ${at}`);

async function newSet(count: number): Promise<string> {
  const { project_id } = (await product.get(`/workflows/${workflowId}`)) as { project_id: string };
  const body = { name: `Set ${performance.now()}`, workflow_id: workflowId };
  const { id } = await product.post(`/projects/${project_id}/evaluation-sets`, body);
  const cases = questions(count).map((question) => ({
    question,
    capabilities: ["tool-0"],
    answer: "hi0",
  }));
  await product.post(`/evaluation-sets/${id}/cases`, { cases });
  return id;
}

/** For no user, so that they do no work on memory, which an evaluation's runs do not either. */
async function runAlone(count: number): Promise<void> {
  const queue = questions(count).values();
  async function call(): Promise<void> {
    for (const message of queue) {
      const path = `/workflows/${workflowId}/executions`;
      const run = await product.post<{ status: string }>(path, { input: { message }, wait: true });
      if (run.status !== "succeeded") throw new Error(`A run gave ${JSON.stringify(run)}.`);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, call));
}

function checkAllPassed(evaluation: EvaluationDetail): void {
  if (evaluation.passed !== evaluation.cases)
    throw new Error(`It gave ${JSON.stringify(evaluation)}.`);
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function compare(setId: string): Promise<number> {
  const sides = {
    alone: () => runAlone(size),
    evaluation: async () => checkAllPassed(await runEvaluation(product, setId)),
  };
  const totals = { alone: 0, evaluation: 0 };
  const order = ["alone", "evaluation"] as const;
  for (let round = 1; round <= rounds; round++) {
    for (const side of round % 2 === 1 ? order : order.toReversed()) {
      const seconds = await secondsOf(sides[side]);
      totals[side] += seconds;
      console.log(`Round ${round}, ${side}: ${seconds.toFixed(1)} s`);
    }
  }
  return totals.evaluation / totals.alone;
}

async function surviveKill(setId: string): Promise<void> {
  const { id } = await product.post(`/evaluation-sets/${setId}/evaluations`, {});
  const { checked } = await evaluationWhen(product, id, (it) => it.checked >= size / 2);
  await server.kill("SIGKILL");
  server = await startServer({ DATABASE_URL: postgres.url });
  product = productAt(server.url, server.adminKey);
  const evaluation = await evaluationWhen(product, id);
  checkAllPassed(evaluation);
  console.log(
    `Killed after ${checked} cases, it ended with ${evaluation.passed} of ${size} right.`,
  );
}

try {
  console.log(`${size} cases, ${AT_ONCE} at once. Node ${process.version}, ${MACHINE}`);
  await runAlone(WARM_UP);
  checkAllPassed(await runEvaluation(product, await newSet(WARM_UP)));
  const setId = await newSet(size);
  const ratio = await compare(setId);
  console.log(`The evaluation takes ${ratio.toFixed(2)} times as long. The target is ${TARGET}.`);
  await surviveKill(setId);
  process.exitCode = ratio <= TARGET ? 0 : 1;
} finally {
  model.close();
  await server.kill();
  await postgres.close();
  await cleanUp();
}
