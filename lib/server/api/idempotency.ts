import { createHash } from "node:crypto";
import type { Next } from "hono";
import { RequestError } from "@/lib/core/errors";
import { holdClaim, keepReply, releaseClaim, takeTurn, type KeptReply } from "./kept-replies";
import { jsonReply, type ApiContext } from "./request";
import { digestRequest } from "./request-digest";

/** A run's id is made from its key, and a repeat is answered with the run as it is now. */
const HAS_OWN_KEYS = /^\/api\/v1\/(workflows|projects)\/[^/]+\/(executions|messages)$/;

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

  const letGo = holdClaim(id);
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
      const released = releaseClaim(id);
      // A caller is not kept waiting to hear that the database is away.
      if (status !== 503) await released;
    }
  } finally {
    letGo();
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
