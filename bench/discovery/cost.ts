import { openLocalPostgres } from "@/lib/platform/db/local/local-postgres";
import { line, set, superAgent } from "@/test/documents";
import { query } from "@/test/query";
import { closedLoop } from "../closed-loop";
import { checkAnswer } from "../runs/check-answer";
import { startScriptedModel } from "../runs/scripted-model";
import { publish, publishAll, DELEGATE_ANSWER, type Post } from "../workloads";

const CLIENTS = 16;
const ROUNDS = 4;
/** It matches every workflow, each by another amount, so that the ranks are as costly to store as they can be. */
const INPUT = { message: "Ask zero, one and two about the red, green or blue stock" };
const FIRST_THREE = ["zero", "one", "two"];

/** Every table that holds a part of a run, and the column that names the run or its step. */
const OWNERS = `
  SELECT attrelid::regclass::text AS name, attname AS owner FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
  WHERE relkind = 'r' AND (attname IN ('execution_id', 'workflow_uuid') OR attname = 'id' AND relname = 'executions')`;

function toolAt(index: number): object {
  const words = ["red ", "green ", "blue ", "shelf "].map((word, at) =>
    word.repeat(1 + (((index * 7919) >> (at * 3)) % 7)),
  );
  const description = FIRST_THREE[index]
    ? `Ask ${FIRST_THREE[index]}.`
    : `Stock: ${words.join("")}`;
  return line(`Tool ${index}`, [set("answer", { n: `{{ input.message }}${index}` })], {
    description,
  });
}

async function storedBytes(dataDir: string, runId: string): Promise<number> {
  const postgres = await openLocalPostgres(dataDir);
  const runs = `SELECT id FROM executions WHERE root_id = '${runId}'`;
  const ids = `${runs} UNION SELECT id FROM steps WHERE execution_id IN (${runs})`;
  try {
    const sums = (await query(postgres.url, OWNERS)).map(
      ({ name, owner }) =>
        `SELECT pg_column_size(t.*) AS size FROM ${name} t WHERE ${owner} IN (${ids})`,
    );
    const [total] = await query(
      postgres.url,
      `SELECT sum(size) FROM (${sums.join(" UNION ALL ")}) parts`,
    );
    return Number(total?.sum);
  } finally {
    await postgres.close();
  }
}

/** The delegate workload with 50 and with 1,000 published, in turns, so that both meet the same machine. */
export async function measureCost(post: Post, dataDir: string, seconds: number): Promise<void> {
  const model = await startScriptedModel();
  const prepare = async (size: number): Promise<() => Promise<string>> => {
    const { id } = await post("/projects", { name: "Delegate" });
    await post(`/projects/${id}/llm-configs`, {
      name: "Scripted",
      base_url: model.url,
      model: "scripted",
    });
    const tools = Array.from({ length: size }, (_, index) => toolAt(index));
    for (const first of tools.splice(0, FIRST_THREE.length)) await publish(post, id, first);
    await publishAll(post, id, tools);
    const door = await publish(post, id, line("Door", [superAgent()]));
    return async () => {
      const run = await post<{ id: string; output: null }>(`/workflows/${door}/executions`, {
        input: INPUT,
        wait: true,
      });
      checkAnswer(run.output, { response: DELEGATE_ANSWER });
      return run.id;
    };
  };
  try {
    const sides = [];
    for (const size of [50, 1000]) sides.push({ size, run: await prepare(size), rate: 0 });
    for (let round = 0; round <= ROUNDS; round++) {
      for (const side of sides) {
        const { perSecond } = await closedLoop(
          async () => void (await side.run()),
          CLIENTS,
          seconds / ROUNDS,
        );
        // The first round warms up.
        if (round > 0) side.rate += perSecond / ROUNDS;
      }
    }
    console.log("\n| published | runs a second | bytes a run |\n| --- | --- | --- |");
    for (const { size, run, rate } of sides) {
      console.log(`| ${size} | ${rate.toFixed(1)} | ${await storedBytes(dataDir, await run())} |`);
    }
  } finally {
    model.close();
  }
}
