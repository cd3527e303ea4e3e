import { setTimeout as sleep } from "node:timers/promises";
import { withDeadline } from "@/lib/core/deadline";
import { decodeText } from "@/lib/core/decode-text";
import { StepError } from "@/lib/core/errors";
import { cutText, isJsonObject } from "@/lib/core/json";
import type { NodeContext, RunFacts } from "@/lib/core/node-context";
import { retryAfter } from "@/lib/core/retry-after";
import { exchange, type ExchangeRequest, type Reply } from "@/lib/platform/egress/exchange";
import { settings } from "@/lib/platform/settings/settings";
import { isAccepted } from "./accepted-status";
import type { HttpConfig } from "./definition";
import { downloadRule, storeDownload } from "./download";
import { fileBody, multipartBody } from "./multipart";
import type { HttpOutput } from "./reply-path";
import type { HttpRequest } from "./request";
import { parseBody } from "./response";

const QUOTED_LENGTH = 1000;
const MOST_RESENDS = 3;
/** For all the resends of one request. A longer wait is left to the node's `retry`. */
const PATIENCE_MS = 60_000;

/** One request and its reply. It is an effect, so it belongs inside a checkpoint. */
export async function send(
  config: HttpConfig,
  request: HttpRequest,
  { run, signal, tries }: NodeContext,
  idempotencyKey: string,
): Promise<HttpOutput> {
  const { credential, timeout_seconds: seconds } = config;
  const timedOut = (): StepError =>
    new StepError("http_timeout", `${labelOf(request)} gave no whole reply within ${seconds} s.`);
  const downloads = config.paginate ? undefined : downloadRule(config);
  const encoded = await encode(config, request, run, idempotencyKey);
  const maxBytes = settings().limits.payloadBytes;
  const sender = {
    projectId: run.projectId,
    rehearsal: run.rehearsal,
    credential,
    downloads,
    maxBytes,
  };
  // A node's own `retry` says how often to ask, but it would start a list again from its first page.
  let resends = tries.areSeveral && !config.paginate ? 0 : MOST_RESENDS;
  for (let patienceMs = PATIENCE_MS; ; resends--) {
    const reply = await withDeadline(signal, Date.now() + seconds * 1000, timedOut, (inTime) =>
      exchange({ ...encoded, ...sender, signal: inTime }),
    );
    const { status, headers, bytes } = reply;
    if (isAccepted(status, config.accept_status)) {
      const body = downloads?.isFile(reply)
        ? await storeDownload(run, idempotencyKey, request.url, reply)
        : parseBody(bytes, headers["content-type"] ?? "");
      return { status, headers, body };
    }
    const waitMs = retryAfter((name) => headers[name]);
    if (waitMs === undefined || waitMs > patienceMs || !resends || !mayResend(request, status)) {
      tries.delayNext(waitMs ?? 0);
      throw refusalOf(request, reply, waitMs);
    }
    patienceMs -= waitMs;
    await sleep(waitMs, undefined, { signal });
  }
}

/** A 429 did nothing. Behind a 503, the service may have done the work all the same. */
function mayResend({ method }: HttpRequest, status: number): boolean {
  return status === 429 || (status === 503 && method !== "POST" && method !== "PATCH");
}

async function encode(
  { body_type }: HttpConfig,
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
  if (body_type === "file") {
    const { contentType, bytes } = await fileBody(run, body);
    return { ...request, headers: { "content-type": contentType, ...headers }, body: bytes };
  }
  const { contentType, bytes } = await multipartBody(run, body, idempotencyKey);
  return { ...request, headers: { ...headers, "content-type": contentType }, body: bytes };
}

function refusalOf(request: HttpRequest, { status, bytes }: Reply, waitMs = 0): StepError {
  const start = decodeText(bytes.subarray(0, 4 * QUOTED_LENGTH));
  const quoted = cutText(start, QUOTED_LENGTH).trim();
  const wait = waitMs > 0 ? ` and asked to wait ${Math.ceil(waitMs / 1000)} s` : "";
  return new StepError(
    "http_error",
    `${labelOf(request)} answered ${status}${wait}${quoted ? `: ${quoted}` : "."}`,
  );
}

/** Without the query, which may hold a key: a model can be shown the error. */
function labelOf({ method, url }: HttpRequest): string {
  const { origin, pathname } = new URL(url);
  return `${method} ${origin}${cutText(pathname, 200)}`;
}
