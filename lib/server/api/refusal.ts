import type { Context } from "hono";
import { routePath } from "hono/route";
import type { ActionError } from "@/lib/core/action";
import { RequestError } from "@/lib/core/errors";
import { isPassingFault } from "@/lib/platform/db/outage";
import { log } from "@/lib/platform/settings/log";
import { reply } from "./request";

export type Refusal = Omit<ActionError, "details"> & { status: number };

/** What a caller is told of an error. One that was not expected is logged, and not shown. */
export function refusalOf(error: unknown, request?: Context): Refusal {
  if (error instanceof RequestError) {
    const { status, code, message, problems, details } = error;
    return { ...details, status, code, message, problems };
  }
  if (isPassingFault(error)) {
    const message = "The database cannot be reached, or refuses writes. Try again shortly.";
    return { status: 503, code: "database_unavailable", message };
  }
  log().error(
    { err: error, ...(request && aboutRequest(request)) },
    "A request met an unexpected error",
  );
  const message = "Switchboard met an unexpected error. Its log has the details.";
  return { status: 500, code: "internal_error", message };
}

/** The route's pattern stands for the path, which may hold a webhook's token. */
function aboutRequest(c: Context): object {
  const route = routePath(c);
  const execution_id = route.includes("/executions/:id") ? c.req.param("id") : undefined;
  return { method: c.req.method, route, execution_id };
}

/** The reply to a refusal, in any protocol. If time will lift it, it says after how many seconds. */
export function refusalReply(
  body: unknown,
  { status, code }: Pick<Refusal, "status" | "code">,
): Response {
  const response = reply(body, status);
  const seconds = code === "queue_full" ? 5 : { 429: 60, 503: 5 }[status];
  if (seconds) response.headers.set("retry-after", String(seconds));
  return response;
}
