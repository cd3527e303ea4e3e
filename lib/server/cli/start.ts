import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/core/errors";
import { readEnvironment } from "@/lib/platform/settings/environment";
import { log } from "@/lib/platform/settings/log";
import { localUrl, readSettings, type Configuration } from "@/lib/platform/settings/read-settings";
import { settings } from "@/lib/platform/settings/settings";
import type { Work } from "@/lib/server/runtime/work";
import { drain, watchRequests } from "./drain";
import { greeting } from "./greeting";
import { releaseMemoryWhenIdle, withLateOptimising } from "./idle-memory";
import { checkPagesAreBuilt, openPages } from "./pages";
import { listen, type Listener } from "./serve";
import { removeServerFile, writeServerFile } from "./server-file";
import { stopPart } from "./stop-part";
import { stopSignal } from "./stop-signal";

export interface StartOptions {
  port?: string;
  host?: string;
  pages: boolean;
  dev?: boolean;
}

/** What has been started so far, or the way to stop it. */
interface Started {
  runtime?: Work;
  pages?: () => Promise<void>;
  platform?: () => Promise<void>;
}

const LOCAL_START_MS = 60_000;

/** Serves until it is told to stop, then stops everything that it started. */
export async function start(options: StartOptions): Promise<void> {
  const signal = stopSignal();
  const stopRequested = once(signal, "abort");
  Object.assign(process.env, { NODE_ENV: options.dev ? "development" : "production" });

  const environment = readEnvironment();
  environment.PORT = options.port ?? environment.PORT;
  environment.SWITCHBOARD_HOST = options.host ?? environment.SWITCHBOARD_HOST;
  const { host, port, dataDir, databaseUrl } = readSettings(environment);
  const listener = await listen(host, port);
  const requestsInFlight = watchRequests(listener.server, signal);
  // With PORT=0 the system has only now chosen the port.
  const configured = readSettings({ ...environment, PORT: String(listener.port) });

  const started: Started = {};
  try {
    // A local PostgreSQL that is starting can be stopped only once it is up.
    const patience = stopRequested.then(() => sleep(databaseUrl ? 0 : LOCAL_START_MS));
    await Promise.race([bringUp(configured, options, listener, started, signal), patience]);
    await stopRequested;
    if (started.runtime) await drain(started.runtime, signal, requestsInFlight);
  } finally {
    await stopPart(() => removeServerFile(dataDir));
    await listener.close();
    await stopPart(started.runtime?.stop);
    await stopPart(started.pages);
    await started.platform?.();
  }
}

async function bringUp(
  configured: Configuration,
  { pages: withPages, dev = false }: StartOptions,
  listener: Listener,
  started: Started,
  signal: AbortSignal,
): Promise<void> {
  if (withPages && !dev) checkPagesAreBuilt();
  const { openPlatform } = await import("@/lib/server/runtime/platform");
  if (signal.aborted) return;
  // Loaded while PostgreSQL starts. A failure is reported where it is awaited.
  import("@/lib/server/runtime/runtime").catch(() => {});
  started.platform = (await withLateOptimising(() => openPlatform(configured))).close;
  releaseMemoryWhenIdle();

  const { startRuntime } = await import("@/lib/server/runtime/runtime");
  if (signal.aborted) return;
  const runtime = await startRuntime({ takeOver: true });
  started.runtime = runtime;

  if (signal.aborted) return;
  const pages = withPages ? openPages(listener.server, dev) : null;
  started.pages = pages?.close;

  if (signal.aborted) return;
  await announce(configured, runtime.localKey);
  listener.serve({
    api: (request, bindings) => runtime.fetch(request, bindings),
    pages: pages?.handle ?? null,
    publicUrl: configured.url,
  });
  console.log(greeting(settings(), withPages ? runtime.setupLink : null));
}

/** With DATABASE_URL the data directory may be read-only, and nothing else needs it. */
async function announce({ dataDir, host, port }: Configuration, key: string): Promise<void> {
  try {
    await writeServerFile(dataDir, { url: localUrl(host, port), key });
  } catch (error) {
    log().warn(`"switchboard run" will not find this server by itself: ${messageOf(error)}`);
  }
}
