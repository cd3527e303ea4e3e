import { processWide } from "@/lib/core/process-wide";
import type { UserActor } from "./actor";

/** What the rest of the product needs of better-auth, which only the command's bundle holds. */
export interface Auth {
  handle: (request: Request) => Promise<Response>;
  findUser: (headers: Headers) => Promise<UserActor | null>;
}

export const { get: auth, set: setAuth } = processWide<Auth>("auth");

/** The user whose session cookie came with a request, if any. */
export async function actorFromSession(headers: Headers): Promise<UserActor | null> {
  return headers.has("cookie") ? auth().findUser(headers) : null;
}
