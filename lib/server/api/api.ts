import { Hono } from "hono";
import { RequestError } from "@/lib/core/errors";
import { handleAuthRequest } from "@/lib/platform/access/auth";
import { authenticate } from "@/lib/platform/access/authenticate";
import { conversationRoutes } from "./conversation-routes";
import { errorReply } from "./error-reply";
import { eventRoutes } from "./event-routes";
import { evidenceRoutes } from "./evidence-routes";
import { executionRoutes } from "./execution-routes";
import { fileRoutes } from "./file-routes";
import { healthRoutes } from "./health-routes";
import { hookRoutes } from "./hook-routes";
import { answerOnce } from "./idempotency";
import { impactRoutes } from "./impact-routes";
import { memoryRoutes } from "./memory-routes";
import { openApiRoutes } from "./openapi-routes";
import { projectRoutes } from "./project-routes";
import { protocolRoutes } from "./protocol-routes";
import { replayRoutes } from "./replay-routes";
import { reply, type ApiEnvironment } from "./request";
import { schemaRoutes } from "./schema-routes";
import { settingsRoutes } from "./settings-routes";
import { taskRoutes } from "./task-routes";
import { teamRoutes } from "./team-routes";
import { testRoutes } from "./test-routes";
import { transferRoutes } from "./transfer-routes";
import { triggerRoutes } from "./trigger-routes";
import { workflowRoutes } from "./workflow-routes";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

/** Everything under `/api`, as one fetch handler. */
export function createApi(localKey: string): Hono<ApiEnvironment> {
  const api: Hono<ApiEnvironment> = new Hono<ApiEnvironment>()
    .route("/", healthRoutes)
    .route("/", openApiRoutes)
    .all("/api/auth/*", (c) => handleAuthRequest(c.req.raw))
    .route("/", schemaRoutes)
    .route("/api/hooks", hookRoutes)
    .route("/api/v1", protocolRoutes(localKey))
    .use("/api/v1/*", async (c, next) => {
      c.set("actor", await authenticate(c.req.raw, localKey));
      return answerOnce(c, next);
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
    .route("/api/v1", teamRoutes)
    .route("/api/v1", triggerRoutes)
    .route("/api/v1", transferRoutes)
    .route("/api/v1", evidenceRoutes)
    .route("/api/v1", replayRoutes)
    .route("/api/v1", testRoutes)
    .route("/api/v1", impactRoutes)
    .notFound(({ req }) => refuseRoute(req.method, req.path, methodsAt(api, req.path)))
    .onError(errorReply);
  return api;
}

function methodsAt(api: Hono<ApiEnvironment>, path: string): string[] {
  return METHODS.filter((method) => {
    const [matches] = api.router.match(method, path);
    return matches.some(([[, route]]) => route.method === method);
  });
}

function refuseRoute(method: string, path: string, allowed: string[]): Response {
  const message = `There is no route ${method} ${path}.`;
  if (allowed.length === 0) return errorReply(new RequestError(404, "not_found", message));
  const allow = allowed.join(", ");
  const error = { code: "method_not_allowed", message: `${message} That address takes ${allow}.` };
  const response = reply({ error }, 405);
  response.headers.set("allow", allow);
  return response;
}
