import { RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { RunUser } from "@/lib/core/run";
import { prisma } from "@/lib/platform/db/client";
import type { Actor } from "./actor";
import { authorizeActingAsUser } from "./ownership";

/** What a key that acts as users says of one of them. */
export interface NamedUser {
  user_id?: string | null;
  user_attributes?: JsonObject | null;
  user_groups?: string[] | null;
}

/** For whom the actor asks: a person for themselves, and a key for the user that it names, if any. */
export async function userOf(
  actor: Actor,
  projectId: string,
  { user_id, user_attributes, user_groups }: NamedUser = {},
): Promise<RunUser | null> {
  if (user_id || user_attributes || user_groups) authorizeActingAsUser(actor);
  if (actor.kind === "user") {
    if (actor.embed?.external) return actor.embed.external;
    const { id, name, email } = actor;
    const member = await prisma().member.findFirst({ where: { projectId, userId: id } });
    const attributes = (member?.attributes ?? {}) as JsonObject;
    return { kind: "member", id, name, email, attributes, groups: member?.groups ?? [] };
  }
  if (user_id) {
    const [attributes, groups] = [user_attributes ?? {}, user_groups ?? []];
    return { kind: "external", id: user_id, name: null, email: null, attributes, groups };
  }
  if (!user_attributes && !user_groups) return null;
  const stray = user_attributes ? "user_attributes" : "user_groups";
  throw new RequestError(422, "invalid_request", `${stray} needs a user_id to belong to.`);
}
