import { Hono } from "hono";
import { RequestError } from "@/lib/core/errors";
import { handleAuthRequest } from "@/lib/platform/access/auth";
import { authenticate } from "@/lib/platform/access/authenticate";
import { withClaim } from "@/lib/platform/in-flight/budget";
import { errorReply } from "./error-reply";
import { answerOnce } from "./idempotency";
import { jsonBody, reply, type ApiContext, type ApiEnvironment } from "./request";
import { METHODS, type Route } from "./route";
import { ROUTES } from "./routes/areas";
import { protocolFallbacks } from "./routes/protocols";

/** Everything under `/api`, as one fetch handler. */
export function createApi(localKey: string): Hono<ApiEnvironment> {
  const api = new Hono<ApiEnvironment>();
  api.all("/api/auth/*", (c) => handleAuthRequest(c.req.raw));

  for (const route of [...ROUTES, ...protocolFallbacks]) {
    const { access, protocol } = route;
    if (access === "public") api.on(route.method, patternOf(route), (c) => answer(route, c));
    if (!protocol) continue;
    api.on(route.method, patternOf(route), async (c) => {
      try {
        c.set("actor", await authenticate(c.req.raw, localKey));
        return await answer(route, c);
      } catch (thrown) {
        return protocol.refuse(thrown, c.req.raw);
      }
    });
  }

  // The routes above have answered before this. All others pass through it, and so does an unknown address.
  api.use("/api/v1/*", async (c, next) => {
    c.set("actor", await authenticate(c.req.raw, localKey));
    return answerOnce(c, next);
  });
  for (const route of ROUTES.filter(({ access, protocol }) => access !== "public" && !protocol))
    api.on(route.method, patternOf(route), (c) => answer(route, c));

  return api
    .notFound(({ req }) => refuseRoute(req.method, req.path, methodsAt(api, req.path)))
    .onError(errorReply);
}

function patternOf({ path }: Route): string {
  return path.replace(/\{(\w+)\}/g, ":$1");
}

/** Requests have owners apart from runs, because a request may hold its body while it waits for a run. */
function answer(route: Route, c: ApiContext): Promise<Response> {
  if (route.method === "GET") return handle(route, c);
  return withClaim(`requests of ${senderOf(c)}`, () => handle(route, c));
}

function senderOf({ var: { actor }, req }: ApiContext): string {
  if (!actor) return req.path;
  if (actor.kind === "instance") return actor.name;
  return actor.kind === "key" ? actor.projectId : actor.id;
}

async function handle(route: Route, c: ApiContext): Promise<Response> {
  const { status, body, otherBodies, protocol } = route;
  const request = c.req.raw;
  const result = await route.handle({
    ...c.req.param(),
    actor: c.var.actor,
    query: c.req.query(),
    body: body && !otherBodies && !protocol ? await jsonBody(request) : undefined,
    request,
  });
  if (result instanceof Response) return result;
  return route.reply ? reply(result, status) : new Response(null, { status });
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
