import type { ActionError, ActionResult, IdempotencyKey } from "@/lib/core/action";

export type * from "@/lib/core/action";

const UNREACHABLE = "Switchboard did not answer. Check that it is running, then try again.";
const OFFLINE = "The chat did not answer. Check your connection, then try again.";

export class ApiError extends Error {
  constructor(
    /** 0 when the server could not be reached. */
    readonly status: number,
    readonly code: string,
    message: string,
    readonly problems?: ActionError["problems"],
  ) {
    super(message);
  }
}

/** Asking again would get the same answer. */
export function isRefusal(error: Error | null): boolean {
  return error instanceof ApiError && error.status >= 400 && error.status < 500;
}

/** Gives the token of an embedded chat: a new one, if the server has `refused` the last. */
export type TokenSource = (refused?: string) => Promise<string>;

/** Set for good in the page that other sites frame. It has no cookie, and so no server actions. */
let tokenSource: TokenSource | null = null;

export function askWithTokens(source: TokenSource): void {
  tokenSource = source;
}

export function isEmbedded(): boolean {
  return tokenSource !== null;
}

/** Sends a request as the user: with no token unless embedded, and again if a token is refused. */
export async function asUser<Reply extends { status: number }>(
  send: (authorization: string | null) => Promise<Reply>,
): Promise<Reply> {
  if (!tokenSource) return send(null);
  const token = await tokenSource();
  const reply = await send(`Bearer ${token}`);
  const renewed = reply.status === 401 ? await tokenSource(token) : token;
  return renewed === token ? reply : send(`Bearer ${renewed}`);
}

export function fetchAsUser(address: string | URL, init: RequestInit = {}): Promise<Response> {
  return asUser((authorization) => {
    if (!authorization) return fetch(address, init);
    const headers = new Headers(init.headers);
    headers.set("authorization", authorization);
    return fetch(address, { ...init, headers, credentials: "omit" });
  });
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

/** What an embedded chat does in place of a server action. */
export async function requestAsAction<Value>(
  method: "POST" | "DELETE",
  path: string,
  body?: object,
  key?: IdempotencyKey,
): Promise<ActionResult<Value>> {
  const headers = { "content-type": "application/json", ...(key && { "idempotency-key": key }) };
  return asResult(fetchJson(path, { method, headers, body: JSON.stringify(body) }));
}

export async function asResult<Value>(request: Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { ok: true, value: await request };
  } catch (error) {
    const { code, message, problems } = error instanceof ApiError ? error : refusalOf(0, null);
    return { ok: false, error: { code, message, problems } };
  }
}

async function fetchJson<Value>(path: string, init: RequestInit): Promise<Value> {
  const response = await fetchApi(path, init);
  return (response.status === 204 ? null : await response.json()) as Value;
}

/** Fails with an `ApiError` unless the reply is a success. */
export async function fetchApi(path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetchAsUser(`/api/v1${path}`, init).catch((error: unknown) => {
    throw init.signal?.aborted || error instanceof ApiError ? error : refusalOf(0, null);
  });
  if (response.ok) return response;
  throw refusalOf(response.status, await response.json().catch(() => null));
}

/** What an answer of the API that is no success means. A status of 0 is no answer at all. */
export function refusalOf(status: number, answer: unknown): ApiError {
  if (status === 0) return new ApiError(0, "unreachable", isEmbedded() ? OFFLINE : UNREACHABLE);
  const body = answer as { error?: ActionError } | null;
  const message =
    status === 401 && !isEmbedded()
      ? "You are signed out. Reload the page to sign in again."
      : (body?.error?.message ?? `The server answered with status ${status}.`);
  return new ApiError(status, body?.error?.code ?? "server_error", message, body?.error?.problems);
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
