import { refresh } from "next/cache";
import { unstable_rethrow as rethrowNavigation } from "next/navigation";
import type { Action, ActionResult } from "@/components/api";
import { RequestError } from "@/lib/core/errors";
import type { UserActor } from "@/lib/platform/access/actor";
import { log } from "@/lib/platform/settings/log";
import { currentActor } from "./session";

const SIGNED_OUT = "You are signed out. Sign in again in another tab, then try this once more.";
const UNEXPECTED = "Something went wrong on the server. Its log has the details.";

type Work<Args extends unknown[], Value> = (actor: UserActor, ...args: Args) => Promise<Value>;

/** The body of a server action. Refusals are returned, since Next hides a thrown error's message. */
export async function runAction<Value>(
  work: (actor: UserActor) => Promise<Value>,
): Promise<ActionResult<Value>> {
  try {
    const actor = await currentActor();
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
  return async (...args) => runActionAndRefresh((actor) => work(actor, ...args));
}

export function runActionAndRefresh<Value>(
  work: (actor: UserActor) => Promise<Value>,
): Promise<ActionResult<Value>> {
  return runAction(async (actor) => {
    const value = await work(actor);
    refresh();
    return value;
  });
}
