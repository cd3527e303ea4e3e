import { StepError } from "@/lib/core/errors";
import {
  asText,
  isJsonObject,
  type Json,
  type JsonObject,
  objectOf,
  textOf,
} from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";
import { retryAfter } from "@/lib/core/retry-after";
import { objectsIn } from "./loose-json";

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

export interface FailureFacts {
  /** The same request may succeed later. */
  retry?: boolean;
  status?: number;
  retryAfterMs?: number;
  unknownModel?: boolean;
}

/** One failed attempt. Its detail may echo a secret, so it never leaves this folder as it is. */
export class ModelFailure extends Error {
  constructor(
    readonly code: FailureCode,
    readonly detail: string,
    readonly facts: FailureFacts = {},
  ) {
    super(LEADS[code]);
  }
}

/** A request that has failed for good, with a message that is safe to show. */
export class ModelError extends StepError {
  readonly facts: FailureFacts;

  constructor({ code, facts }: ModelFailure, message: string) {
    super(code, message);
    this.facts = facts;
  }
}

/** `instanceof` cannot tell: it takes any `StepError` for one of its subclass. */
export function factsOf(error: StepError): FailureFacts {
  return (error as Partial<ModelError>).facts ?? {};
}

const OVERFLOW =
  /context_length_exceeded|exceed_context_size_error|maximum context length|prompt (is )?too long|longer than the context length|input token count|exceeds the (available )?context/i;
const QUOTA =
  /insufficient_quota|insufficient (balance|credits)|credit balance is too low|spend_limit_reached|reached your specified (workspace )?API usage limits|"quotaId":"\w*PerDay/i;
const RATE_LIMIT = /rate_limit|too_many_requests/;
const UNKNOWN_MODEL =
  /model_not_found|"not_found_error",null] model:|(unknown|invalid|not a valid) model|\bmodel.{0,120}(not found|not exist|decommissioned|no longer available)/i;
const WAIT_IN_WORDS = /(?:try again|retry) (?:in|after) ([\d.]+) ?(ms|s)(?:econds?)?\b/i;
const FILTER = /content_filter|content_policy_violation/i;
const BAD_KEY = /invalid_api_key|valid api key|api key not valid/i;

/** Reads an error body in any of the shapes that servers use. */
export function httpFailure(status: number, body: string, headers: Headers): ModelFailure {
  const parsed = tryJson(body);
  const error = parsed === undefined ? { message: withoutMarkup(body) } : errorIn(parsed);
  const asked = retryAfter((name) => headers.get(name));
  // OpenRouter answers 402, with a wait, while too much spending is in flight.
  const failure = classify(error, status === 402 && asked !== undefined ? 429 : status);
  failure.facts.status = status;
  failure.facts.retryAfterMs = asked ?? failure.facts.retryAfterMs;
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
  failure.facts.retry ||= /server_error|api_error|overloaded/.test(
    JSON.stringify([error.type, error.code]),
  );
  return failure;
}

function errorIn(value: Json): JsonObject {
  const body = (Array.isArray(value) ? value[0] : value) ?? "";
  if (!isJsonObject(body)) return { message: body };
  if (isJsonObject(body.error)) return body.error;
  return { ...body, message: body.message ?? body.detail ?? body.error ?? body };
}

function classify(error: JsonObject, status: number | undefined): ModelFailure {
  const detail = [asText(error.message ?? error), upstreamCause(error)].filter(Boolean).join(": ");
  const said = `${JSON.stringify([error.code, error.type, error.details])} ${detail}`;
  const code = codeFor(said, status);
  const passing = status !== undefined && (status === 408 || status >= 500);
  const retry = code === "model_rate_limited" || (code === "model_error" && passing);
  const unknownModel = code === "model_error" && !retry && UNKNOWN_MODEL.test(said);
  const retryAfterMs = retry ? waitInBody(error, detail) : undefined;
  return new ModelFailure(code, detail, { retry, status, retryAfterMs, unknownModel });
}

/** OpenRouter's own message says only that the provider behind it failed. */
function upstreamCause({ metadata }: JsonObject): string {
  const { raw } = objectOf(metadata);
  if (!raw) return "";
  const cause = errorIn(typeof raw === "string" ? (tryJson(raw) ?? raw) : raw);
  return asText(cause.message ?? cause);
}

/** Gemini gives the wait among the error's details. An error inside a stream has only its words. */
function waitInBody({ details }: JsonObject, message: string): number | undefined {
  const delay = objectsIn(details).find(({ retryDelay }) => retryDelay)?.retryDelay;
  const [, amount, unit] = WAIT_IN_WORDS.exec(message) ?? [];
  const waits = [parseFloat(textOf(delay)) * 1000, Number(amount) * (unit === "ms" ? 1 : 1000)];
  return waits.find(Number.isFinite);
}

function codeFor(said: string, status: number | undefined): FailureCode {
  if (status === 402 || QUOTA.test(said)) return "model_quota";
  if (status === 429 || (!status && RATE_LIMIT.test(said))) return "model_rate_limited";
  if (OVERFLOW.test(said)) return "context_overflow";
  if (FILTER.test(said)) return "content_filtered";
  if (status === 401 || status === 403 || BAD_KEY.test(said)) return "model_auth";
  return "model_error";
}

/** A proxy answers with a page of HTML. */
export function withoutMarkup(text: string): string {
  return text.trimStart().startsWith("<") ? text.replace(/<[^<>]*>/g, " ") : text;
}
