// The method, which is the same for every side.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/core/errors";
import { memoryOf } from "./memory";
import type { Figures } from "./report";
import { type Counts, type Running, type Side, type Subject, WORKLOADS } from "./side";

const CLIENTS = 16;
// As shares of the time that one measurement takes.
const FIRST_WARM_UP = 0.75;
const WARM_UP = 0.25;
/** A side may answer before it has saved the run. */
const SAVING_TRIES = 10;

export interface Result {
  description?: string;
  figures: Figures;
  failures: string[];
}

/** Never throws: a failure costs only the figures that depend on it. */
export async function measureSide(
  name: string,
  prepare: () => Promise<Side>,
  seconds: number,
): Promise<Result> {
  const result: Result = { figures: {}, failures: [] };
  const { figures } = result;
  /** `work` gives a line of progress. */
  const attempt = async (part: string, work: () => Promise<string>): Promise<void> => {
    try {
      console.error(`${name}, ${part}: ${await work()}`);
    } catch (error) {
      result.failures.push(`${name}, ${part}: ${messageOf(error)}`);
      console.error(result.failures.at(-1));
    }
  };

  let started: { running: Running; rest: Side["rest"] } | undefined;
  await attempt("start", async () => {
    const side = await prepare();
    result.description = side.description;
    const before = performance.now();
    started = { running: await side.start(), rest: side.rest };
    figures.start = (performance.now() - before) / 1000;
    return `${figures.start.toFixed(1)} s`;
  });
  if (!started) return result;
  const { running, rest } = started;

  if (rest !== null && process.platform === "linux") {
    await attempt("memory", async () => {
      await running.showEditor?.();
      await sleep(rest * seconds * 1000);
      const { mebibytes, processes } = memoryOf(running.pids());
      figures.memory = mebibytes;
      return `${mebibytes.toFixed(0)} MiB, processes: ${processes}`;
    });
  }

  for (const workload of WORKLOADS) {
    const open = running.workloads[workload];
    if (!open) continue;
    const warmUp = workload === WORKLOADS[0] ? FIRST_WARM_UP + WARM_UP : WARM_UP;
    await attempt(workload, async () => {
      const found = await measureWorkload(running, await open(), warmUp * seconds, seconds);
      figures[`${workload} rate`] = found.perSecond;
      figures[`${workload} median`] = found.medianMs;
      const harness = `the benchmark itself took ${found.ownCores.toFixed(2)} of a core`;
      return `${found.perSecond.toFixed(1)} runs/s, ${found.medianMs.toFixed(1)} ms; ${harness}`;
    });
  }

  await attempt("stop", () => running.stop().then(() => "done"));
  return result;
}

async function measureWorkload(
  running: Running,
  { loop, recordsPerRun }: Subject,
  warmUpSeconds: number,
  seconds: number,
): Promise<{ perSecond: number; medianMs: number; ownCores: number }> {
  const before = await running.countRecords();
  const warmUp = await loop(CLIENTS, warmUpSeconds);
  const alone = await loop(1, seconds);
  const cpuBefore = process.cpuUsage();
  const together = await loop(CLIENTS, seconds);
  const { user, system } = process.cpuUsage(cpuBefore);
  const ownCores = (user + system) / 1e6 / (together.runs / together.perSecond);

  const runs = warmUp.runs + alone.runs + together.runs;
  await checkRecords(running, before, recordsPerRun, runs);
  return { perSecond: together.perSecond, medianMs: alone.medianMs, ownCores };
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
