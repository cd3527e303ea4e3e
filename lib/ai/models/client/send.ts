import { messageOf, StepError } from "@/lib/core/errors";
import { MEGABYTE } from "@/lib/core/limits";
import { guardedFetch, type GuardedInit } from "@/lib/platform/egress/guarded-fetch";
import { readBody } from "@/lib/platform/egress/read-body";
import type { ConnectionState } from "@/lib/projects/stored-connection";
import { httpFailure, ModelFailure } from "../protocol/failure";

const ANTHROPIC_VERSION = "2023-06-01";

/** Sends a request with the connection's key. Throws a `ModelFailure` unless it succeeds. */
export async function sendTo(
  connection: ConnectionState,
  url: string | URL,
  request: GuardedInit & { headers?: Record<string, string> },
): Promise<Response> {
  const { trusted } = connection;
  const init = { ...request, headers: { ...headersOf(connection), ...request.headers } };
  const response = await guardedFetch(url, init, { trusted }).catch(throwUnreachable);
  if (response.ok) return response;
  // Read here, since an SDK loses error bodies that are not in its provider's own shape.
  const text = await readBody(response, MEGABYTE).then(String, () => "");
  throw httpFailure(response.status, text, response.headers);
}

/** Servers of the Messages API give their address with `/v1` or without. Its paths start with it. */
export function anthropicRoot(address: string): string {
  return address.replace(/(\/v1)?\/?$/, "");
}

/** Names are in lower case, so that a configured header replaces one of these. */
function headersOf({ options, secrets }: ConnectionState): Record<string, string> {
  const { apiKey } = secrets;
  const isAnthropic = options.api === "anthropic";
  const keyHeader = options.api_key_header ?? (isAnthropic ? "x-api-key" : null);
  const headers = {
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    ...(isAnthropic && { "anthropic-version": ANTHROPIC_VERSION }),
    ...(apiKey && (keyHeader ? { [keyHeader]: apiKey } : { authorization: `Bearer ${apiKey}` })),
    ...secrets.headers,
  };
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
}

function throwUnreachable(error: unknown): never {
  const code = error instanceof StepError ? error.code : null;
  if (code === "address_blocked") throw new ModelFailure(code, messageOf(error));
  const retry = code === "connection_failed";
  throw new ModelFailure("model_unreachable", messageOf(error), { retry });
}
