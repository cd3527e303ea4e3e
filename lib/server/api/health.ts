import { Hono } from "hono";
import { RequestError } from "@/lib/core/errors";
import { engine } from "@/lib/engine/handle";
import { database } from "@/lib/platform/db/client";
import { refusedWriteWithin } from "@/lib/platform/db/outage";
import { settings } from "@/lib/platform/settings/settings";
import { errorReply } from "./error-reply";
import { reply } from "./request";

export async function checkHealth(): Promise<{ status: "ok" }> {
  engine().checkReady();
  await database().pool.query("SELECT 1");
  // Heartbeats and waiting runs keep trying to write, so this lasts as long as the fault does.
  if (refusedWriteWithin(2.5 * settings().intervals.heartbeat)) {
    const message = "The database refuses writes. Its disk may be full.";
    throw new RequestError(503, "database_unavailable", message);
  }
  return { status: "ok" };
}

/** All that a worker answers. */
export const healthOnly = new Hono()
  .get("/api/health", async () => reply(await checkHealth()))
  .notFound(() => errorReply(new RequestError(404, "not_found", "A worker has only /api/health.")))
  .onError(errorReply);
