import { z } from "zod";
import { RequestError } from "@/lib/core/errors";
import type { ExecutionView } from "@/lib/core/execution-views";
import { refusalOf, refusalReply, type Refusal } from "../refusal";
import { failureNotice } from "../run-outcome";

export const errorSchema = z.object({
  error: z.object({
    message: z.string(),
    type: z.string(),
    param: z.string().nullable(),
    code: z.string(),
  }),
});

/** Not a 5xx: clients repeat those by themselves, and a run that failed may have written already. */
const RUN_FAILED = 424;

const TYPES: Record<number, string> = {
  401: "authentication_error",
  402: "insufficient_quota",
  403: "permission_error",
  [RUN_FAILED]: "workflow_error",
  429: "rate_limit_error",
};

/** Refuses one parameter of a request. */
export function refuseParameter(
  path: string,
  code: string,
  message: string,
  status: 400 | 403 | 404 = 400,
): never {
  throw new RequestError(status, code, message, [{ code, message, node_id: null, path }]);
}

export function runFailure(run: ExecutionView): Refusal {
  return { status: RUN_FAILED, code: run.error?.code ?? run.status, message: failureNotice(run) };
}

export function errorBody({
  status,
  code,
  message,
  problems,
}: Refusal): z.infer<typeof errorSchema> {
  const type = TYPES[status] ?? (status >= 500 ? "server_error" : "invalid_request_error");
  return { error: { message, type, param: problems?.[0]?.path || null, code } };
}

export function errorReply(refusal: Refusal): Response {
  // OpenAI answers 400 to whatever is invalid, and its clients catch that.
  const status = refusal.status === 422 ? 400 : refusal.status;
  const response = refusalReply(errorBody(refusal), { ...refusal, status });
  response.headers.set(
    "x-should-retry",
    String(refusal.status === 429 || refusal.code === "stopping"),
  );
  return response;
}

export function thrownReply(thrown: unknown, request: Request): Response {
  const refusal = refusalOf(thrown);
  const response = errorReply(refusal);
  // The database may have gone away after a run was stored, so only a key makes a repeat safe.
  const isRepeatable = request.method === "GET" || request.headers.has("idempotency-key");
  if (refusal.status === 503 && isRepeatable) response.headers.set("x-should-retry", "true");
  return response;
}
