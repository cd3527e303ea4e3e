import { refresh } from "next/cache";
import { headers } from "next/headers";
import { unstable_rethrow as rethrowNavigation } from "next/navigation";
import type { Action, ActionResult, IdempotencyKey, KeyedAction } from "@/lib/core/action";
import { RequestError } from "@/lib/core/errors";
import type { UserActor } from "@/lib/platform/access/actor";
import { actorFromSession } from "@/lib/platform/access/session";
import { derivedId } from "@/lib/platform/ids";
import { log } from "@/lib/platform/settings/log";
import { holdClaim, keepReply, releaseClaim, takeTurn } from "@/lib/server/api/kept-replies";

const SIGNED_OUT = "You are signed out. Sign in again in another tab, then try this once more.";
const UNEXPECTED = "Something went wrong on the server. Its log has the details.";

type Work<Args extends unknown[], Value> = (actor: UserActor, ...args: Args) => Promise<Value>;

/** The body of a server action. Refusals are returned, since Next hides a thrown error's message. */
async function runAction<Value>(
  work: (actor: UserActor) => Promise<Value>,
): Promise<ActionResult<Value>> {
  try {
    const actor = await actorFromSession(await headers());
    if (!actor) throw new RequestError(401, "unauthorized", SIGNED_OUT);
    return { ok: true, value: await work(actor) };
  } catch (error) {
    rethrowNavigation(error);
    if (error instanceof RequestError) {
      const { code, message, problems, details } = error;
      return { ok: false, error: { code, message, problems, ...(details && { details }) } };
    }
    log().error({ err: error }, "A server action failed");
    return { ok: false, error: { code: "internal_error", message: UNEXPECTED } };
  }
}

/**
 * Makes a server action. A caller may send any arguments, and any number of them, so `work` names
 * those that it passes on: never hand this a function of `lib` as it is.
 */
export function action<Args extends unknown[], Value>(
  work: Work<Args, Value>,
): Action<Args, Value> {
  return async (...args) => runAction((actor) => work(actor, ...args));
}

/** An action after which the page is drawn again. A refusal leaves it, and its form, as it is. */
export function refreshingAction<Args extends unknown[], Value>(
  work: Work<Args, Value>,
): Action<Args, Value> {
  return action(async (actor, ...args: Args) => {
    const value = await work(actor, ...args);
    refresh();
    return value;
  });
}

/**
 * An action that starts or creates something. A repeat with the same key and arguments does nothing,
 * and gives what the first gave. Only a success is kept.
 */
export function keyedAction<Args extends unknown[], Value>(
  work: Work<Args, Value>,
  { refreshes = false } = {},
): KeyedAction<Args, Value> {
  return action(async (actor, key: IdempotencyKey, ...args: Args) => {
    const id = derivedId(actor.id, JSON.stringify([key, args]));
    const value = await doOnce(id, () => work(actor, ...args));
    if (refreshes) refresh();
    return value;
  });
}

/** For `work` that stores the key with the run that it starts, so that not even a crash can part the two. */
export function startingAction<Args extends unknown[], Value>(
  work: (actor: UserActor, key: string, ...args: Args) => Promise<Value>,
): KeyedAction<Args, Value> {
  return action((actor, key: IdempotencyKey, ...args: Args) => work(actor, String(key), ...args));
}

async function doOnce<Value>(id: string, work: () => Promise<Value>): Promise<Value> {
  const kept = await takeTurn(id);
  if (kept) return (JSON.parse(kept.body) as { value: Value }).value;
  const letGo = holdClaim(id);
  try {
    const value = await work().catch(async (error: unknown) => {
      await releaseClaim(id);
      throw error;
    });
    await keepReply(id, { requestHash: "", status: 200, body: JSON.stringify({ value }) });
    return value;
  } finally {
    letGo();
  }
}
