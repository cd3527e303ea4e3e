import { StepError } from "@/lib/core/errors";
import { caughtUp } from "./after-pause";
import { routeTo } from "./dispatchers";
import { networkError } from "./network-error";
import { parseUrl } from "./parse-url";
import { discard, toResponse } from "./to-response";

export interface GuardedInit {
  method?: string;
  headers?: Record<string, string> | Headers;
  body?: string | Uint8Array | null;
  signal?: AbortSignal | null;
  /** Called before a redirect to another origin is followed. It may throw to refuse. */
  beforeLeavingOrigin?: (target: URL) => void;
}

interface Hop {
  url: URL;
  method: string;
  /** By lower-case name. */
  headers: Map<string, string>;
  body: string | Uint8Array | null;
}

const MOST_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const DEFAULT_HEADERS = { accept: "*/*", "user-agent": "Switchboard" };
/** Any other header may be a credential, under whatever name. */
const SAFE_ACROSS_ORIGINS = new Set(["accept", "content-type"]);

/**
 * The one way out to an address that a user chose. It sets no time limit: pass a `signal`.
 * `trusted` exempts the URL's own origin from the guard, but not where that redirects to.
 * Reading the body fails in the same ways as the call: a `StepError`, or `signal.reason`.
 */
export async function guardedFetch(
  url: string | URL,
  init: GuardedInit = {},
  { trusted = false }: { trusted?: boolean } = {},
): Promise<Response> {
  let hop = firstHop(url, init);
  const trustedOrigin = trusted ? hop.url.origin : null;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects += 1) {
    const outcome = await send(hop, hop.url.origin === trustedOrigin, init.signal);
    if (outcome instanceof Response) return outcome;
    if (outcome.url.origin !== hop.url.origin) init.beforeLeavingOrigin?.(outcome.url);
    hop = outcome;
  }
  const message = `The call was redirected more than ${MOST_REDIRECTS} times, last to ${hop.url.host}.`;
  throw new StepError("too_many_redirects", message);
}

async function send(
  hop: Hop,
  trusted: boolean,
  signal: GuardedInit["signal"],
): Promise<Response | Hop> {
  const { url, method, body } = hop;
  const explain = (error: unknown): unknown => networkError(error, url, signal);
  try {
    const { dispatcher, ...route } = await unlessAborted(routeTo(url, trusted), signal);
    await caughtUp();
    signal?.throwIfAborted();
    const headers = { ...DEFAULT_HEADERS, host: url.host, ...Object.fromEntries(hop.headers) };
    const path = url.pathname + url.search;
    const sent = dispatcher.request({ ...route, path, method, headers, body, signal });
    const reply = await unlessAborted(sent, signal);

    const [location] = [reply.headers.location].flat();
    if (!REDIRECTS.has(reply.statusCode) || !location) return toResponse(reply, method, explain);
    discard(reply);
    return nextHop(hop, reply.statusCode, location);
  } catch (error) {
    throw explain(error);
  }
}

/** undici notices an abort only once it has connected, which can take its whole timeout. */
export function unlessAborted<Value>(
  work: Promise<Value>,
  signal: GuardedInit["signal"],
): Promise<Value> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

function firstHop(address: string | URL, init: GuardedInit): Hop {
  const url = parseUrl(String(address), "The address");
  const given = init.headers instanceof Headers ? init.headers : Object.entries(init.headers ?? {});
  const headers = new Map([...given].map(([name, value]) => [name.toLowerCase(), value]));
  headers.delete("content-length");
  if ((url.username || url.password) && !headers.has("authorization")) {
    const pair = Buffer.from(unescape(`${url.username}:${url.password}`), "latin1");
    headers.set("authorization", `Basic ${pair.toString("base64")}`);
  }
  return { url, method: (init.method ?? "GET").toUpperCase(), headers, body: init.body ?? null };
}

function nextHop(hop: Hop, status: number, location: string): Hop {
  // Header values arrive as Latin-1, and servers write addresses in UTF-8.
  const target = Buffer.from(location, "latin1").toString();
  const url = parseUrl(target, `The address that ${hop.url.host} redirects to`, hop.url);
  const sameOrigin = url.origin === hop.url.origin;
  const headers = new Map(
    [...hop.headers].filter(([name]) => sameOrigin || SAFE_ACROSS_ORIGINS.has(name)),
  );
  const becomesGet = status === 303 ? hop.method !== "HEAD" : status < 303 && hop.method === "POST";
  if (!becomesGet) return { ...hop, url, headers };
  for (const name of headers.keys()) if (name.startsWith("content-")) headers.delete(name);
  return { url, method: "GET", headers, body: null };
}
