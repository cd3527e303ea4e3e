import { withDeadline } from "@/lib/core/deadline";
import { decodeText } from "@/lib/core/decode-text";
import { StepError } from "@/lib/core/errors";
import { cutText, isJsonObject } from "@/lib/core/json";
import type { EffectContext, RunFacts } from "@/lib/core/node-context";
import { exchange, type ExchangeRequest, type Reply } from "@/lib/platform/egress/exchange";
import { settings } from "@/lib/platform/settings/settings";
import { isAccepted } from "./accepted-status";
import type { HttpConfig } from "./definition";
import { downloadRule, storeDownload } from "./download";
import { multipartBody } from "./multipart";
import type { HttpOutput } from "./reply-path";
import type { HttpRequest } from "./request";
import { parseBody } from "./response";

const QUOTED_LENGTH = 1000;

/** One request and its reply. It is an effect, so it belongs inside a checkpoint. */
export async function send(
  config: HttpConfig,
  request: HttpRequest,
  { run, signal }: EffectContext,
  idempotencyKey: string,
): Promise<HttpOutput> {
  const { credential, timeout_seconds: seconds } = config;
  const timedOut = (): StepError =>
    new StepError("http_timeout", `${labelOf(request)} gave no whole reply within ${seconds} s.`);
  const downloads = config.paginate ? undefined : downloadRule(config);
  const encoded = await encode(request, run, idempotencyKey);
  const maxBytes = settings().limits.payloadBytes;
  const sender = {
    projectId: run.projectId,
    rehearsal: run.rehearsal,
    credential,
    downloads,
    maxBytes,
  };
  const reply = await withDeadline(signal, Date.now() + seconds * 1000, timedOut, (inTime) =>
    exchange({ ...encoded, ...sender, signal: inTime }),
  );
  const { status, headers, bytes } = reply;
  if (!isAccepted(status, config.accept_status)) throw refusalOf(request, reply);
  const body = downloads?.isFile(reply)
    ? await storeDownload(run, idempotencyKey, request.url, reply)
    : parseBody(bytes, headers["content-type"] ?? "");
  return { status, headers, body };
}

async function encode(
  request: HttpRequest,
  run: RunFacts,
  idempotencyKey: string,
): Promise<Pick<ExchangeRequest, "method" | "url" | "headers" | "body">> {
  const { body } = request;
  // Header values go out as bytes, so text outside ASCII is sent as its UTF-8.
  const given = Object.entries(request.headers).map(
    ([name, text]) => [name, Buffer.from(text).toString("latin1")] as const,
  );
  const headers = { "idempotency-key": idempotencyKey, ...Object.fromEntries(given) };
  if (!isJsonObject(body)) return { ...request, headers, body };
  const { contentType, bytes } = await multipartBody(run, body, idempotencyKey);
  return { ...request, headers: { ...headers, "content-type": contentType }, body: bytes };
}

function refusalOf(request: HttpRequest, { status, bytes }: Reply): StepError {
  const start = decodeText(bytes.subarray(0, 4 * QUOTED_LENGTH));
  const quoted = cutText(start, QUOTED_LENGTH).trim();
  return new StepError(
    "http_error",
    `${labelOf(request)} answered ${status}${quoted ? `: ${quoted}` : "."}`,
  );
}

/** Without the query, which may hold a key: a model can be shown the error. */
function labelOf({ method, url }: HttpRequest): string {
  const { origin, pathname } = new URL(url);
  return `${method} ${origin}${cutText(pathname, 200)}`;
}
