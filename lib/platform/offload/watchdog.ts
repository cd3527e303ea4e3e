import { Worker } from "node:worker_threads";
import { MEGABYTE } from "@/lib/core/limits";
import { MEMORY_SIGNAL } from "./messages";

// Given as text, so that it needs no file of its own in the bundle.
const WATCH = `
  const { allowedMegabytes, parent } = process.getBuiltinModule("worker_threads").workerData;
  for (;;) {
    Atomics.wait(allowedMegabytes, 0, 0);
    if (process.ppid !== parent) process.kill(process.pid, "SIGKILL");
    const allowed = Atomics.load(allowedMegabytes, 0);
    if (allowed === 0) continue;
    if (process.memoryUsage.rss() > allowed * ${MEGABYTE}) process.kill(process.pid, "${MEMORY_SIGNAL}");
    Atomics.wait(allowedMegabytes, 0, allowed, 10);
  }
`;

/**
 * Starts a thread that ends this process when it holds too much memory or has lost its parent,
 * which a busy job would never notice. Returns the way to set the limit, where 0 means no job.
 */
export function startWatchdog(): (memoryBytes: number) => void {
  const allowedMegabytes = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { allowedMegabytes, parent: process.ppid };
  new Worker(WATCH, { eval: true, execArgv: [], workerData }).unref();
  return (memoryBytes) => {
    Atomics.store(allowedMegabytes, 0, Math.ceil(memoryBytes / MEGABYTE));
    Atomics.notify(allowedMegabytes, 0);
  };
}
