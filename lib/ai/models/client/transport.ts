import OpenAI, { APIConnectionError } from "openai";
import { LONGEST_TIMER_MS } from "@/lib/core/deadline";
import { messageOf, StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import type { ModelPurpose } from "@/lib/core/model";
import { guardedFetch } from "@/lib/platform/egress/guarded-fetch";
import { readBody } from "@/lib/platform/egress/read-body";
import type { ConnectionState } from "@/lib/projects/stored-connection";
import { httpFailure, ModelFailure } from "../protocol/failure";

export type Transport = (
  body: JsonObject,
  purpose: ModelPurpose,
  signal: AbortSignal,
) => Promise<Response>;

const PURPOSE_HEADER = "x-switchboard-purpose";

/** Posts a request. Resolves with a successful response, or throws a `ModelFailure`. */
export function createTransport(connection: ConnectionState): Transport {
  const address = new URL(connection.options.base_url ?? "");
  const client = new OpenAI({
    baseURL: address.origin + address.pathname,
    defaultQuery: Object.fromEntries(address.searchParams),
    // The package insists on a key. `fetchFor` sends the real one, or none.
    apiKey: "unused",
    maxRetries: 0,
    timeout: LONGEST_TIMER_MS,
    logLevel: "off",
    fetch: fetchFor(connection),
  });
  return async (body, purpose, signal) => {
    const options = { headers: { [PURPOSE_HEADER]: purpose }, signal };
    const params: unknown = body;
    try {
      const pending =
        connection.options.api === "responses"
          ? client.responses.create(
              params as OpenAI.Responses.ResponseCreateParamsStreaming,
              options,
            )
          : client.chat.completions.create(
              params as OpenAI.ChatCompletionCreateParamsStreaming,
              options,
            );
      return await pending.asResponse();
    } catch (error) {
      throw error instanceof APIConnectionError ? (error.cause ?? error) : error;
    }
  };
}

/**
 * Sets every header itself. The package would add a key, an organisation, a project and custom
 * headers from the `OPENAI_` variables, which are not this connection's, and facts about the machine.
 */
function fetchFor(connection: ConnectionState): typeof fetch {
  const { trusted } = connection;
  const fixed = fixedHeaders(connection);
  return async (url, { body, signal, headers: given } = {}) => {
    const purpose = given instanceof Headers ? given.get(PURPOSE_HEADER) : null;
    const headers = { ...fixed, [PURPOSE_HEADER]: purpose ?? "" };
    const init = { method: "POST", headers, body: String(body), signal };
    const response = await guardedFetch(String(url), init, { trusted }).catch(throwUnreachable);
    if (response.ok) return response;
    // Read here, since the package loses error bodies that are not in OpenAI's own shape.
    const text = await readBody(response, MEGABYTE).then(String, () => "");
    throw httpFailure(response.status, text, response.headers);
  };
}

/** Names are in lower case, so that a configured header replaces one of these. */
function fixedHeaders({ options, secrets }: ConnectionState): Record<string, string> {
  const { apiKey } = secrets;
  const keyHeader = options.api_key_header;
  const headers = {
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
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
