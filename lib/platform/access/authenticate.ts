import { RequestError } from "@/lib/core/errors";
import { settings } from "@/lib/platform/settings/settings";
import { instanceActor, type Actor } from "./actor";
import { ownOrigins } from "./auth-routes";
import { actorFromEmbedToken, isEmbedToken } from "./embed-token";
import { actorFromKey } from "./keys";
import { isSameSecret } from "./secrets";
import { actorFromSession } from "./session";

function isSame(given: string, key: string | null): boolean {
  return key !== null && isSameSecret(given, key);
}

/** What the pages send here, since a server action will not do. */
const SENT_BY_PAGES = [
  // An action would hold the whole file in memory, and cap its size.
  /^POST \/api\/v1\/projects\/[^/]+\/files$/,
  /^POST \/api\/v1\/collections\/[^/]+\/(documents|search)$/,
  // An action cannot be cancelled, and holds up the next.
  /^POST \/api\/v1\/(projects\/[^/]+\/llm-configs|llm-configs\/[^/]+)\/(test|models)$/,
  /^PUT \/api\/v1\/workflows\/[^/]+$/,
  /^POST \/api\/v1\/projects\/[^/]+\/capabilities\/(search|examples)$/,
  // The download must run where the API does, which reports its progress.
  /^POST \/api\/v1\/llm-configs\/[^/]+\/download$/,
];

function takesCookie({ method, url, headers }: Request): boolean {
  if (method === "GET") return true;
  const target = `${method} ${new URL(url).pathname}`;
  if (!SENT_BY_PAGES.some((pattern) => pattern.test(target))) return false;
  const site = headers.get("sec-fetch-site") ?? "same-origin";
  return site === "same-origin" && ownOrigins(headers).includes(headers.get("origin") ?? "");
}

/**
 * Who is behind a request to the API. A session cookie is good for reading, and for a few changes from
 * our own pages, so another site cannot make a browser change anything.
 * `localKey` is the one in the data directory.
 */
export async function authenticate(request: Request, localKey: string): Promise<Actor> {
  const authorization = request.headers.get("authorization");
  const key = /^Bearer +(.+)$/i.exec(authorization ?? "")?.[1];
  if (key !== undefined) {
    if (isSame(key, settings().adminKey)) return instanceActor("the admin key");
    if (isSame(key, localKey)) return instanceActor("the command line");
    if (isEmbedToken(key)) return actorFromEmbedToken(key, request);
    const holder = await actorFromKey(key);
    if (holder) return holder;
    throw new RequestError(401, "invalid_key", "This key is not valid.");
  }
  const user = takesCookie(request) && (await actorFromSession(request.headers));
  if (user) return user;
  throw new RequestError(401, "unauthenticated", 'Send a key, as "Authorization: Bearer <key>".');
}
