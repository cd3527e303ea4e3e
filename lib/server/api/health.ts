import { Hono } from "hono";
import { RequestError } from "@/lib/core/errors";
import { engine } from "@/lib/engine/handle";
import { database } from "@/lib/platform/db/client";
import { errorReply } from "./error-reply";
import { reply } from "./request";

export async function checkHealth(): Promise<{ status: "ok" }> {
  engine().checkReady();
  await database().pool.query("SELECT 1");
  return { status: "ok" };
}

/** All that a worker answers. */
export const healthOnly = new Hono()
  .get("/api/health", async () => reply(await checkHealth()))
  .notFound(() => errorReply(new RequestError(404, "not_found", "A worker has only /api/health.")))
  .onError(errorReply);
