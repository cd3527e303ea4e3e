// What keeps a server or a worker small while it has nothing to do.
import { performance } from "node:perf_hooks";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";

const MEBIBYTE = 1024 * 1024;
const LOOK_MS = 5000;
/** The share of its time that a process with no work spends on heartbeats and sweeps, at most. */
const IDLE_UTILISATION = 0.1;
const WORTHWHILE_GROWTH = 16 * MEBIBYTE;
/** A collection stops the process for a time that grows with what survives it. Garbage adds little. */
const LARGEST_COLLECTED_HEAP = 160 * MEBIBYTE;

/** Roughly the bytes of WebAssembly that a function runs before V8 optimises it. */
const TIERING_BUDGET = { atStart: 500_000_000, usual: 13_000_000 };

/**
 * Optimising Prisma's query compiler takes 40 MiB that the process never gives back, so it is put
 * off until there is real load. A module keeps the budget that it was compiled with.
 */
export async function withLateOptimising<Result>(start: () => Promise<Result>): Promise<Result> {
  setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.atStart}`);
  try {
    return await start();
  } finally {
    setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.usual}`);
  }
}

/** V8 is slow to give up the room that a start or a burst of work took. */
export function releaseMemoryWhenIdle(): void {
  let period = performance.eventLoopUtilization();
  let settled = { size: 0, survivors: 0 };
  setInterval(async () => {
    const { utilization } = performance.eventLoopUtilization(period);
    period = performance.eventLoopUtilization();
    const { total_physical_size: size, used_heap_size: used } = getHeapStatistics();
    if (utilization > IDLE_UTILISATION || size < settled.size + WORTHWHILE_GROWTH) return;
    if (Math.min(used, settled.survivors) > LARGEST_COLLECTED_HEAP) return;
    await collectGarbage().catch((error) => log().debug(`Kept memory: ${messageOf(error)}`));
    const after = getHeapStatistics();
    settled = { size: after.total_physical_size, survivors: after.used_heap_size };
  }, LOOK_MS).unref();
}

/** Unlike `gc()`, this also shrinks the heap. The session is within the process, and opens no port. */
async function collectGarbage(): Promise<void> {
  const { Session } = await import("node:inspector/promises");
  const session = new Session();
  session.connect();
  try {
    await session.post("HeapProfiler.collectGarbage");
  } finally {
    // V8 must have left the call that answers before the session ends.
    await nextTurn();
    session.disconnect();
  }
}
