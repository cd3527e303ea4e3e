import type { Context } from "hono";
import { decodeExactly } from "@/lib/core/decode-text";
import { messageOf, RequestError } from "@/lib/core/errors";
import { parseExactly } from "@/lib/core/json-text";
import { nestsDeeperThan, overLimit } from "@/lib/core/limits";
import type { Actor } from "@/lib/platform/access/actor";
import { giveWayAfter } from "@/lib/platform/give-way";
import { receiveRequest } from "@/lib/platform/in-flight/receive";
import { settings } from "@/lib/platform/settings/settings";

export interface ApiEnvironment {
  Variables: { actor: Actor };
}

export type ApiContext = Context<ApiEnvironment>;

/** A smaller body is cheap to parse, and its route then says which field is too deep. */
const LARGEST_UNSCANNED = 64 * 1024;

/** The depth limit is on a value, such as `input`, which a body wraps in a few levels of its own. */
const ENVELOPE_DEPTH = 8;

function tooLarge(limit: "payloadBytes" | "jsonDepth" = "payloadBytes"): RequestError {
  return overLimit("The request", settings().limits, limit);
}

export function refuseBroken(error: unknown): never {
  if (error instanceof RequestError) throw error;
  throw new RequestError(400, "malformed_request", "The body was cut short.");
}

export async function textBody(request: Request): Promise<string> {
  const chunks = await receiveRequest(request, settings().limits.payloadBytes, tooLarge);
  return decodeExactly(Buffer.concat(chunks));
}

/** No body reads as `{}`. */
export async function jsonBody(request: Request): Promise<unknown> {
  const text = await textBody(request);
  const deepest = settings().limits.jsonDepth + ENVELOPE_DEPTH;
  if (text.length > LARGEST_UNSCANNED && nestsDeeperThan(text, deepest))
    throw tooLarge("jsonDepth");
  try {
    await giveWayAfter(text.length);
    const body = text.trim() === "" ? {} : parseExactly(text);
    await giveWayAfter(text.length);
    return body;
  } catch (error) {
    throw new RequestError(
      400,
      "malformed_json",
      `The body is not valid JSON: ${messageOf(error)}`,
    );
  }
}

export function idempotencyKeyOf(request: Request): string | undefined {
  return request.headers.get("idempotency-key") ?? undefined;
}

export function reply(body: unknown, status = 200): Response {
  return jsonReply(JSON.stringify(body), status);
}

export function jsonReply(json: string, status: number): Response {
  const headers = {
    "content-type": "application/json",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
  };
  return new Response(json, { status, headers });
}
