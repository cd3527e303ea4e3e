import { createHash, timingSafeEqual } from "node:crypto";
import { RequestError } from "@/lib/contract/errors";
import { settings } from "@/lib/settings/settings";
import { instanceActor, type Actor } from "./actor";
import { actorFromSession } from "./session";

function isSame(given: string, key: string | null): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return key !== null && timingSafeEqual(digest(given), digest(key));
}

/**
 * Who is behind a request to the API. A session cookie is good for reading alone, so another site
 * cannot make a browser change anything. `localKey` is the one in the data directory.
 */
export async function authenticate(request: Request, localKey: string): Promise<Actor> {
  const authorization = request.headers.get("authorization");
  const key = /^Bearer +(.+)$/i.exec(authorization ?? "")?.[1];
  if (key !== undefined) {
    if (isSame(key, settings().adminKey)) return instanceActor("the admin key");
    if (isSame(key, localKey)) return instanceActor("the command line");
    throw new RequestError(401, "invalid_key", "This key is not valid.");
  }
  const user = request.method === "GET" && (await actorFromSession(request.headers));
  if (user) return user;
  throw new RequestError(401, "unauthenticated", 'Send a key, as "Authorization: Bearer <key>".');
}
