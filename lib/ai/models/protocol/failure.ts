import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { parseExactly } from "@/lib/core/json-text";

const LEADS = {
  model_error: "reported an error",
  model_auth: "was refused access, so check its API key",
  model_rate_limited: "is being rate limited",
  model_quota: "has run out of quota or credit",
  model_unreachable: "could not be reached",
  model_stalled: "went silent",
  model_stream_broken: "broke off its reply",
  model_refused: "refused to answer",
  model_reply_too_large: "sent a reply that is too large",
  content_filtered: "was stopped by a content filter",
  context_overflow: "was sent more than its context holds",
  address_blocked: "has an address that is not allowed",
} as const;

export type FailureCode = keyof typeof LEADS;

/** One failed attempt. Its detail may echo a secret, so it never leaves this folder as it is. */
export class ModelFailure extends Error {
  constructor(
    readonly code: FailureCode,
    readonly detail: string,
    readonly facts: { retry?: boolean; status?: number; retryAfterMs?: number } = {},
  ) {
    super(LEADS[code]);
  }
}

const OVERFLOW =
  /context_length_exceeded|exceed_context_size_error|maximum context length|prompt is too long|input token count|exceeds the (available )?context/i;
const QUOTA = /insufficient_quota|insufficient (balance|credits)|credit balance is too low/i;
const FILTER = /content_filter|content_policy_violation/i;
const BAD_KEY = /invalid_api_key|valid api key|api key not valid/i;

/** Reads an error body in any of the shapes that servers use. */
export function httpFailure(status: number, body: string, headers: Headers): ModelFailure {
  const parsed = parseJson(body);
  const error = parsed === undefined ? { message: withoutMarkup(body) } : errorIn(parsed);
  const failure = classify(error, status);
  failure.facts.retryAfterMs = retryAfter(headers);
  return failure;
}

/** The failure in a chunk or body that came with status 200, if it holds one. */
export function failureIn(value: Json): ModelFailure | null {
  const body = Array.isArray(value) ? value[0] : value;
  if (!isJsonObject(body) || (!body.error && body.object !== "error")) return null;
  return reportedFailure(body);
}

/** An error that the server reports after its status 200. */
export function reportedFailure(body: Json): ModelFailure {
  const error = errorIn(body);
  const status = Number(error.code);
  const failure = classify(error, status >= 400 && status < 600 ? status : undefined);
  failure.facts.retry ||= /server_error|overloaded/.test(JSON.stringify([error.type, error.code]));
  return failure;
}

export function parseJson(text: string): Json | undefined {
  try {
    return parseExactly(text);
  } catch {
    return undefined;
  }
}

function errorIn(value: Json): JsonObject {
  const body = (Array.isArray(value) ? value[0] : value) ?? "";
  if (!isJsonObject(body)) return { message: body };
  if (isJsonObject(body.error)) return body.error;
  return { ...body, message: body.message ?? body.detail ?? body.error ?? body };
}

function classify(error: JsonObject, status: number | undefined): ModelFailure {
  const said = error.message ?? error;
  const detail = typeof said === "string" ? said : JSON.stringify(said);
  const code = codeFor(`${JSON.stringify([error.code, error.type])} ${detail}`, status);
  const passing = status !== undefined && (status === 408 || status >= 500);
  const retry = code === "model_rate_limited" || (code === "model_error" && passing);
  return new ModelFailure(code, detail, { retry, status });
}

function codeFor(said: string, status: number | undefined): FailureCode {
  if (status === 402 || QUOTA.test(said)) return "model_quota";
  if (status === 429 || (!status && said.includes("rate_limit"))) return "model_rate_limited";
  if (OVERFLOW.test(said)) return "context_overflow";
  if (FILTER.test(said)) return "content_filtered";
  if (status === 401 || status === 403 || BAD_KEY.test(said)) return "model_auth";
  return "model_error";
}

function retryAfter(headers: Headers): number | undefined {
  const header = headers.get("retry-after") ?? "";
  const waits = [
    Number(headers.get("retry-after-ms") || NaN),
    Number(header || NaN) * 1000,
    Date.parse(header) - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** A proxy answers with a page of HTML. */
export function withoutMarkup(text: string): string {
  return text.trimStart().startsWith("<") ? text.replace(/<[^<>]*>/g, " ") : text;
}
