import type { ActionError, ActionResult } from "@/lib/core/action";

export type * from "@/lib/core/action";

const UNREACHABLE = "Switchboard did not answer. Check that it is running, then try again.";

export class ApiError extends Error {
  constructor(
    /** 0 when the server could not be reached. */
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Asking again would get the same answer. */
export function isRefusal(error: Error | null): boolean {
  return error instanceof ApiError && error.status >= 400 && error.status < 500;
}

/** Reads `/api/v1` + `path` as the signed-in user. Changes go through server actions. */
export function getJson<Value>(path: string, signal?: AbortSignal): Promise<Value> {
  return fetchJson(path, { signal, cache: "no-store" });
}

/** For the few routes that take a post from our pages. */
export function postJson<Value>(path: string, body: object, signal?: AbortSignal): Promise<Value> {
  const headers = { "content-type": "application/json" };
  return fetchJson(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

async function fetchJson<Value>(path: string, init: RequestInit): Promise<Value> {
  const response = await fetch(`/api/v1${path}`, init).catch((error: unknown) => {
    throw init.signal?.aborted ? error : refusalOf(0, null);
  });
  if (response.ok) return (await response.json()) as Value;
  throw refusalOf(response.status, await response.json().catch(() => null));
}

/** What an answer of the API that is no success means. A status of 0 is no answer at all. */
export function refusalOf(status: number, answer: unknown): ApiError {
  if (status === 0) return new ApiError(0, "unreachable", UNREACHABLE);
  const body = answer as { error?: ActionError } | null;
  const message =
    status === 401
      ? "You are signed out. Reload the page to sign in again."
      : (body?.error?.message ?? `The server answered with status ${status}.`);
  return new ApiError(status, body?.error?.code ?? "server_error", message);
}

/** Awaits a server action. Where the call itself would throw, that becomes a result too. */
export async function settle<Value>(
  call: Promise<ActionResult<Value>>,
): Promise<ActionResult<Value>> {
  try {
    return await call;
  } catch (error) {
    const message =
      error instanceof TypeError
        ? UNREACHABLE
        : "The server could not take this request. It may be too large, or this page out of date: reload it and try again.";
    return { ok: false, error: { code: "unreachable", message } };
  }
}
