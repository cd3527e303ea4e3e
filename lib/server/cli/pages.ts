import { createHmac } from "node:crypto";
import { existsSync } from "node:fs";
import type { Server } from "node:http";
import path from "node:path";
import { format } from "node:util";
import { StartError } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";
import { packageRoot } from "@/lib/platform/settings/package-root";
import { localUrl } from "@/lib/platform/settings/read-settings";
import { settings } from "@/lib/platform/settings/settings";
import type { Handler } from "./serve";

export interface Pages {
  handle: Handler;
  close(): Promise<void>;
}

export function checkPagesAreBuilt(): void {
  if (existsSync(path.join(packageRoot(), ".next", "BUILD_ID"))) return;
  throw new StartError(`The pages are not built. Run "npm run build" in ${packageRoot()}.`);
}

/** Next is loaded by the first request for a page, so the API never waits for it at a start. */
export function openPages(httpServer: Server, dev: boolean): Pages {
  // Next makes a process outlive a stray error. That must not depend on whether a page has been opened.
  process.on("uncaughtException", (error) => log().error(error, "An error was not handled."));
  let loading: Promise<Pages> | undefined;
  return {
    handle: async (request, response) => {
      // Its value is one of the build's keys, which every copy of the package holds.
      delete request.headers["x-prerender-revalidate"];
      const pages = await (loading ??= loadNext(httpServer, dev));
      await pages.handle(request, response);
    },
    close: async () => (await loading)?.close(),
  };
}

async function loadNext(httpServer: Server, dev: boolean): Promise<Pages> {
  const { secret, host, port } = settings();
  const local = localUrl(host, port);
  Object.assign(process.env, {
    NEXT_TELEMETRY_DISABLED: "1",
    // The build's own key is removed from it, since every copy of the package would share that.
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
