import { createHmac } from "node:crypto";
import { existsSync } from "node:fs";
import type { Server } from "node:http";
import path from "node:path";
import { format } from "node:util";
import { StartError } from "@/lib/contract/errors";
import { log } from "@/lib/settings/log";
import { packageRoot } from "@/lib/settings/package-root";
import { localUrl } from "@/lib/settings/read-settings";
import { settings } from "@/lib/settings/settings";
import type { Handler } from "./serve";

export interface Pages {
  handle: Handler;
  close(): Promise<void>;
}

export function checkPagesAreBuilt(): void {
  if (existsSync(path.join(packageRoot(), ".next", "BUILD_ID"))) return;
  throw new StartError(`The pages are not built. Run "npm run build" in ${packageRoot()}.`);
}

/** Loads Next into this process. */
export async function openPages(httpServer: Server, dev: boolean): Promise<Pages> {
  const { secret, host, port } = settings();
  const local = localUrl(host, port);
  Object.assign(process.env, {
    NEXT_TELEMETRY_DISABLED: "1",
    // Otherwise every copy of one build would share the key that the build generated.
    NEXT_SERVER_ACTIONS_ENCRYPTION_KEY: createHmac("sha256", secret)
      .update("server_actions")
      .digest("base64"),
    // Next fetches the page that an action redirects to: from here, never from a request's Host.
    __NEXT_PRIVATE_ORIGIN: local,
  });
  const { default: next } = await import("next");
  const hostname = new URL(local).hostname.replace(/^\[|\]$/g, "");
  const app = next({ dir: packageRoot(), dev, httpServer, hostname, port });
  await withoutChatter(() => app.prepare());
  return { handle: app.getRequestHandler(), close: () => app.close() };
}

/** Next prints how long its configuration took to load, and has no option against that. */
async function withoutChatter(work: () => Promise<void>): Promise<void> {
  const print = console.log;
  console.log = (...parts) => log().debug(format(...parts));
  try {
    await work();
  } finally {
    console.log = print;
  }
}
