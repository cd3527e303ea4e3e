import type { Context } from "hono";
import { decodeExactly } from "@/lib/core/decode-text";
import { messageOf, RequestError } from "@/lib/core/errors";
import { parseExactly } from "@/lib/core/json-text";
import { nestsDeeperThan, overLimit } from "@/lib/core/limits";
import type { Actor } from "@/lib/platform/access/actor";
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

async function readBytes(request: Request): Promise<Uint8Array> {
  const limit = settings().limits.payloadBytes;
  const declared = request.headers.get("content-length");
  if (Number(declared) > limit) throw tooLarge();
  if (declared !== null || !request.body) return new Uint8Array(await request.arrayBuffer());
  const chunks: Uint8Array[] = [];
  const reader = request.body.getReader();
  for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > limit) throw tooLarge();
    chunks.push(part.value);
  }
  return Buffer.concat(chunks);
}

export function refuseBroken(error: unknown): never {
  if (error instanceof RequestError) throw error;
  throw new RequestError(400, "malformed_request", "The body was cut short.");
}

export async function textBody(request: Request): Promise<string> {
  return decodeExactly(await readBytes(request).catch(refuseBroken));
}

/** No body reads as `{}`. */
export async function jsonBody(request: Request): Promise<unknown> {
  const text = await textBody(request);
  const deepest = settings().limits.jsonDepth + ENVELOPE_DEPTH;
  if (text.length > LARGEST_UNSCANNED && nestsDeeperThan(text, deepest))
    throw tooLarge("jsonDepth");
  try {
    return text.trim() === "" ? {} : parseExactly(text);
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
