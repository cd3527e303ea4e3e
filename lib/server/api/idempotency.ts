import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Next } from "hono";
import { messageOf, RequestError } from "@/lib/core/errors";
import { log } from "@/lib/platform/settings/log";
import {
  claimReply,
  keepReply,
  releaseClaim,
  RENEWAL_MS,
  renewClaim,
  type KeptReply,
} from "./kept-replies";
import { jsonReply, type ApiContext } from "./request";
import { digestRequest } from "./request-digest";

/** A run's id is made from its key, and a repeat is answered with the run as it is now. */
const HAS_OWN_KEYS = /^\/api\/v1\/(workflows|projects)\/[^/]+\/(executions|messages)$/;

/** Long enough for a claim to be found abandoned. */
const LONGEST_WAIT_MS = 40_000;
const LONGEST_PAUSE_MS = 500;

/** Does a POST at most once for each `Idempotency-Key`. Only a success is kept. */
export function answerOnce(c: ApiContext, next: Next): Promise<Response | void> {
  const key = c.req.method === "POST" && c.req.header("idempotency-key");
  if (!key || HAS_OWN_KEYS.test(c.req.path)) return next();
  const { actor } = c.var;
  const caller = actor.kind === "instance" ? actor.name : actor.id;
  const scope = JSON.stringify([actor.kind, caller, c.req.path, key]);
  return answerUnder(createHash("sha256").update(scope).digest("base64url"), c, next);
}

async function answerUnder(id: string, c: ApiContext, next: Next): Promise<Response | void> {
  const { request, digest } = digestRequest(c.req.raw);
  const kept = await takeTurn(id, request.signal);
  if (kept) return replay(kept, await digest());

  const renewal = setInterval(() => renewClaim(id).catch(warn), RENEWAL_MS).unref();
  try {
    c.req.raw = request;
    // What a route throws has become `c.res` by the time that this returns.
    await next();
    const { ok, status } = c.res;
    if (ok) {
      await keepReply(id, {
        requestHash: await digest(),
        status,
        body: await c.res.clone().text(),
      });
    } else {
      const released = releaseClaim(id).catch(warn);
      // A caller is not kept waiting to hear that the database is away.
      if (status !== 503) await released;
    }
  } finally {
    clearInterval(renewal);
  }
}

/** Waits for an earlier request under the id, and gives its reply. Null when this one is to be done. */
async function takeTurn(id: string, signal: AbortSignal): Promise<KeptReply | null> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let pause = 10; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const found = await claimReply(id);
    if (found === "claimed") return null;
    if (typeof found === "object") return found;
    if (found === "abandoned") {
      const message =
        "The first request with this Idempotency-Key was interrupted, and may have taken effect. Check, and use a new key if it did not.";
      throw new RequestError(409, "request_interrupted", message);
    }
    if (signal.aborted || Date.now() > deadline) {
      const message = "A request with this Idempotency-Key is still being answered. Try again.";
      throw new RequestError(409, "request_in_progress", message);
    }
    await sleep(pause);
  }
}

function replay({ requestHash, status, body }: KeptReply, digest: string): Response {
  if (digest !== requestHash) {
    const message = "This Idempotency-Key was already used for a different request.";
    throw new RequestError(409, "idempotency_key_reused", message);
  }
  const response = status === 204 ? new Response(null, { status }) : jsonReply(body, status);
  response.headers.set("idempotent-replayed", "true");
  return response;
}

function warn(error: unknown): void {
  log().warn(`The claim on an Idempotency-Key could not be updated: ${messageOf(error)}`);
}
