import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "@/bench/percentile";
import { memoryOf } from "../runs/memory";

/** A server gives memory back after five idle seconds, and looks every five. */
const REST_MS = 12_000;
/** Linux counts a process's time in hundredths of a second. */
const TICK_MS = 10;

export type Figures = Record<string, string>;

/** Gives its own time in milliseconds, or else is timed from outside. */
export type Probe = () => Promise<number | void>;

function cpuMs(pids: number[]): number {
  const ticks = pids.map((pid) => {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
      // Its own user and system time, and those of its children that have ended.
      return fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
    } catch {
      return 0;
    }
  });
  return TICK_MS * ticks.reduce((sum, each) => sum + each, 0);
}

function withChildren(pid: number): number[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8");
  return [pid, ...children.split(" ").filter(Boolean).map(Number)];
}

async function timeOf(probe: Probe, rounds: number): Promise<string> {
  const times: number[] = [];
  await probe();
  for (let round = 0; round < rounds; round++) {
    const began = performance.now();
    times.push((await probe()) ?? performance.now() - began);
  }
  return `${percentile(times, 0.5).toFixed(0)} ms (${Math.max(...times).toFixed(0)})`;
}

/** `postgres` is a child of `server`. */
export async function measure(
  { server, postgres }: { server: number; postgres: number },
  probes: Record<string, Probe>,
  rounds: number,
): Promise<Figures> {
  const figures: Figures = {};
  for (const [name, probe] of Object.entries(probes)) figures[name] = await timeOf(probe, rounds);

  const cpu = (): number => cpuMs([server, ...withChildren(postgres)]);
  const before = cpu();
  await sleep(REST_MS);
  const share = (cpu() - before) / REST_MS;
  const database = memoryOf([postgres]).mebibytes;
  const both = memoryOf([server, postgres]).mebibytes;
  return {
    "Memory of the server": `${(both - database).toFixed(0)} MiB`,
    "Memory of PostgreSQL": `${database.toFixed(0)} MiB`,
    "CPU of both, with no request": `${(100 * share).toFixed(0)}% of a core`,
    ...figures,
  };
}
