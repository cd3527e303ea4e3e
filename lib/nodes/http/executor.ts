import { withDeadline } from "@/lib/contract/deadline";
import { StepError } from "@/lib/contract/errors";
import { cutText, type JsonObject } from "@/lib/contract/json";
import type { NodeExecutor } from "@/lib/contract/node-context";
import { exchange, type ExchangeRequest } from "@/lib/egress/exchange";
import { settings } from "@/lib/settings/settings";
import type { HttpConfig } from "./definition";
import { buildRequest, type HttpRequest } from "./request";
import { parseBody } from "./response";

const QUOTED_LENGTH = 1000;

export const httpExecutor: NodeExecutor<HttpConfig> = {
  run: async (config, { run, scope, record, checkpoint, signal }) => {
    const request = buildRequest(config, scope);
    record.input(request);
    const seconds = config.timeout_seconds;
    const timedOut = (): StepError =>
      new StepError("http_timeout", `${labelOf(request)} gave no whole reply within ${seconds} s.`);
    const output = await checkpoint("http", ({ idempotencyKey }) =>
      withDeadline(signal, Date.now() + seconds * 1000, timedOut, (inTime) =>
        send(request, idempotencyKey, {
          projectId: run.projectId,
          credential: config.credential,
          signal: inTime,
        }),
      ),
    );
    return { output };
  },
};

async function send(
  request: HttpRequest,
  idempotencyKey: string,
  sender: Pick<ExchangeRequest, "projectId" | "credential" | "signal">,
): Promise<JsonObject> {
  // Header values go out as bytes, so text outside ASCII is sent as its UTF-8.
  const given = Object.entries(request.headers).map(([name, text]) => [
    name,
    Buffer.from(text).toString("latin1"),
  ]);
  const headers = { "idempotency-key": idempotencyKey, ...Object.fromEntries(given) } as Record<
    string,
    string
  >;
  const maxBytes = settings().limits.payloadBytes;
  const response = await exchange({ ...request, ...sender, headers, maxBytes });
  const { bytes } = response;
  if (response.status >= 400) {
    const quoted = cutText(
      new TextDecoder().decode(bytes.subarray(0, 4 * QUOTED_LENGTH)),
      QUOTED_LENGTH,
    ).trim();
    throw new StepError(
      "http_error",
      `${labelOf(request)} answered ${response.status}${quoted ? `: ${quoted}` : "."}`,
    );
  }
  return {
    status: response.status,
    headers: response.headers,
    body: parseBody(bytes, response.headers["content-type"] ?? ""),
  };
}

/** Without the query, which may hold a key: a model can be shown the error. */
function labelOf({ method, url }: HttpRequest): string {
  const { origin, pathname } = new URL(url);
  return `${method} ${origin}${cutText(pathname, 200)}`;
}
