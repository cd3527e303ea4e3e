// The method, which is the same for every side.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/core/errors";
import { percentile } from "../percentile";
import { memoryOf } from "./memory";
import type { Figures, SideName } from "./report";
import type { Counts, Running, Side, Subject, WorkloadName } from "./side";

const CLIENTS = 16;
// As shares of the time that one measurement takes.
const FIRST_WARM_UP = 0.75;
const WARM_UP = 0.25;
const ALONE = 0.25;
/** A side may answer before it has saved the run. */
const SAVING_TRIES = 10;

export interface Result {
  name: SideName;
  description?: string;
  figures: Figures;
  failures: string[];
}

export interface Method {
  /** Of one measurement, over all its rounds. */
  seconds: number;
  rounds: number;
  workloads: readonly WorkloadName[];
}

/** A failure costs only the figures that depend on it. */
async function attempt<Value>(
  result: Result,
  part: string,
  work: () => Promise<Value>,
): Promise<Value[]> {
  try {
    return [await work()];
  } catch (error) {
    result.failures.push(`${result.name}, ${part}: ${messageOf(error)}`);
    console.error(result.failures.at(-1));
    return [];
  }
}

interface Started {
  result: Result;
  running: Running;
}

/** The sides are started one after another, and then take turns at each workload. */
export async function measureSides(
  sides: [SideName, () => Promise<Side>][],
  method: Method,
): Promise<Result[]> {
  const results: Result[] = [];
  const started: Started[] = [];
  for (const [name, prepare] of sides) {
    const result: Result = { name, figures: {}, failures: [] };
    results.push(result);
    started.push(...(await attempt(result, "start", () => start(result, prepare, method))));
  }
  for (const workload of method.workloads) await measureWorkload(started, workload, method);
  for (const { result, running } of started) await attempt(result, "stop", running.stop);
  return results;
}

async function start(
  result: Result,
  prepare: () => Promise<Side>,
  { seconds }: Method,
): Promise<Started> {
  const side = await prepare();
  const { description, rest } = side;
  result.description = description;
  const before = performance.now();
  const running = await side.start();
  result.figures.start = (performance.now() - before) / 1000;
  if (rest !== null && process.platform === "linux") {
    await attempt(result, "memory", async () => {
      await running.showEditor?.();
      await sleep(rest * seconds * 1000);
      result.figures.memory = memoryOf(running.pids()).mebibytes;
    });
  }
  return { result, running };
}

async function measureWorkload(
  started: Started[],
  workload: WorkloadName,
  { seconds, rounds, workloads }: Method,
): Promise<void> {
  const warmUp = seconds * (workload === workloads[0] ? FIRST_WARM_UP + WARM_UP : WARM_UP);
  let going: { result: Result; turns: AsyncGenerator<void> }[] = started.flatMap(
    ({ result, running }) => {
      const open = running.workloads[workload];
      return open ? [{ result, turns: takeTurns(result, running, open) }] : [];
    },
  );
  while (going.length > 0) {
    for (const side of going) {
      const [turn] = await attempt(side.result, workload, () => side.turns.next());
      if (!turn || turn.done) going = going.filter((other) => other !== side);
    }
  }

  /** Yields wherever it is another side's turn. */
  async function* takeTurns(
    { name, figures }: Result,
    running: Running,
    open: () => Subject | Promise<Subject>,
  ): AsyncGenerator<void> {
    const { loop, recordsPerRun } = await open();
    const before = await running.countRecords();
    let { runs } = await loop(CLIENTS, warmUp);
    const rates: number[] = [];
    const medians: number[] = [];
    for (let round = 0; round < rounds; round++) {
      yield;
      const alone = await loop(1, (seconds * ALONE) / rounds);
      const together = await loop(CLIENTS, seconds / rounds);
      medians.push(alone.medianMs);
      rates.push(together.perSecond);
      runs += alone.runs + together.runs;
    }
    await checkRecords(running, before, recordsPerRun, runs);
    figures[`${workload} rate`] = percentile(rates, 0.5);
    figures[`${workload} median`] = percentile(medians, 0.5);
    console.error(
      `${name}, ${workload}: ${rates.map((rate) => rate.toFixed(1)).join(", ")} runs/s`,
    );
  }
}

async function checkRecords(
  running: Running,
  before: Counts,
  recordsPerRun: Counts,
  runs: number,
): Promise<void> {
  for (let tries = 1; ; tries++) {
    const after = await running.countRecords();
    const wrong = Object.entries(recordsPerRun).flatMap(([kind, each]) => {
      const added = (after[kind] ?? NaN) - (before[kind] ?? NaN);
      return added === each * runs ? [] : [`${added} ${kind} in place of ${each * runs}`];
    });
    if (wrong.length === 0) return;
    if (tries === SAVING_TRIES) throw new Error(`${runs} runs stored ${wrong.join(", and ")}.`);
    await sleep(500);
  }
}
