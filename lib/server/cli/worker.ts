import { once } from "node:events";
import { readEnvironment } from "@/lib/platform/settings/environment";
import { localUrl, readSettings } from "@/lib/platform/settings/read-settings";
import { drain } from "./drain";
import { releaseMemoryWhenIdle, withLateOptimising } from "./idle-memory";
import type { Listener } from "./serve";
import { stopPart } from "./stop-part";
import { stopSignal } from "./stop-signal";

export interface WorkerOptions {
  /** Where to answer `/api/health`. Without it a worker takes no port, whatever PORT says. */
  port?: string;
}

/** Runs executions until it is told to stop. */
export async function worker(options: WorkerOptions): Promise<void> {
  const signal = stopSignal();
  const stopRequested = once(signal, "abort");
  Object.assign(process.env, { NODE_ENV: "production" });

  const environment = readEnvironment();
  const configured = readSettings(environment);
  const { host, port } = readSettings({ ...environment, PORT: options.port });
  const listener = options.port ? await (await import("./serve")).listen(host, port) : null;

  const { openPlatform } = await import("@/lib/server/runtime/platform");
  const platform = await withLateOptimising(() => openPlatform(configured));
  releaseMemoryWhenIdle();
  try {
    const { startWork } = await import("@/lib/server/runtime/work");
    if (signal.aborted) return;
    const work = await startWork({ takeOver: true });
    if (listener) await serveHealth(listener, configured.url);
    const health = listener ? ` Its health is at ${localUrl(host, listener.port)}/api/health` : "";
    console.log(`Switchboard worker is ready.${health}`);
    await stopRequested;
    await drain(work, signal);
    await stopPart(work.stop);
  } finally {
    await listener?.close();
    await platform.close();
  }
}

async function serveHealth(listener: Listener, publicUrl: string): Promise<void> {
  const { healthOnly } = await import("@/lib/server/api/health");
  listener.serve({ api: healthOnly.fetch, pages: null, publicUrl });
}
