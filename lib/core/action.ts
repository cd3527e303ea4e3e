import type { Problem } from "./errors";

export interface ActionError {
  code: string;
  message: string;
  problems?: Problem[];
  /** What else the refusal carries, such as the report of `tests_failed`. */
  details?: Record<string, unknown>;
}

/** What every server action returns. */
export type ActionResult<Value> = { ok: true; value: Value } | { ok: false; error: ActionError };

export type Action<Args extends unknown[], Value> = (...args: Args) => Promise<ActionResult<Value>>;

/** Only `components/idempotency.ts` makes one, so no page can start or create anything without going through it. */
export type IdempotencyKey = string & { readonly brand: "IdempotencyKey" };

/** An action that starts or creates something. `once` makes it an ordinary one. */
export type KeyedAction<Args extends unknown[], Value> = Action<[IdempotencyKey, ...Args], Value>;

/** Holds the browser's time zone, which the server gives to each run that a page starts. */
export const TIME_ZONE_COOKIE = "switchboard-time-zone";
