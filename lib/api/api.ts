import { Hono } from "hono";
import { handleAuthRequest } from "@/lib/access/auth";
import { authenticate } from "@/lib/access/authenticate";
import { RequestError } from "@/lib/contract/errors";
import { database } from "@/lib/db/client";
import { isPassingFault } from "@/lib/db/outage";
import { log } from "@/lib/settings/log";
import { conversationRoutes } from "./conversation-routes";
import { eventRoutes } from "./event-routes";
import { executionRoutes } from "./execution-routes";
import { fileRoutes } from "./file-routes";
import { memoryRoutes } from "./memory-routes";
import { projectRoutes } from "./project-routes";
import { reply, type ApiEnvironment } from "./request";
import { settingsRoutes } from "./settings-routes";
import { taskRoutes } from "./task-routes";
import { workflowRoutes } from "./workflow-routes";

/** Everything under `/api`, as one fetch handler. */
export function createApi(localKey: string): Hono<ApiEnvironment> {
  return new Hono<ApiEnvironment>()
    .get("/api/health", async () => {
      await database().pool.query("SELECT 1");
      return reply({ status: "ok" });
    })
    .all("/api/auth/*", (c) => handleAuthRequest(c.req.raw))
    .use("/api/v1/*", async (c, next) => {
      c.set("actor", await authenticate(c.req.raw, localKey));
      await next();
    })
    .route("/api/v1", projectRoutes)
    .route("/api/v1", workflowRoutes)
    .route("/api/v1", executionRoutes)
    .route("/api/v1", eventRoutes)
    .route("/api/v1", conversationRoutes)
    .route("/api/v1", taskRoutes)
    .route("/api/v1", fileRoutes)
    .route("/api/v1", memoryRoutes)
    .route("/api/v1", settingsRoutes)
    .notFound((c) => failure(404, "not_found", `There is no route ${c.req.method} ${c.req.path}.`))
    .onError(errorReply);
}

function errorReply(error: Error): Response {
  if (error instanceof RequestError) {
    const { code, message, problems, status } = error;
    return reply({ error: { code, message, problems } }, status);
  }
  if (isPassingFault(error))
    return failure(
      503,
      "database_unavailable",
      "The database cannot be reached. Try again shortly.",
    );
  log().error({ err: error }, "A request met an unexpected error");
  return failure(
    500,
    "internal_error",
    "Switchboard met an unexpected error. Its log has the details.",
  );
}

function failure(status: number, code: string, message: string): Response {
  return reply({ error: { code, message } }, status);
}
