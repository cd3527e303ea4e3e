// Whose a run, a file or a conversation is.
import { RequestError } from "@/lib/core/errors";
import type { RunUser } from "@/lib/core/run";
import type { Execution } from "@/lib/platform/db/generated/client";
import { embedOf, type Actor, type KeyActor, type Role, type UserActor } from "./actor";

export type Owner = Pick<RunUser, "kind" | "id"> | null;

type OwnedRow = Pick<Execution, "userKind" | "userId" | "keyId">;

/** Values of those columns that make a row the actor's. It reads as a Prisma filter too. */
export type Claim = { [Column in keyof OwnedRow]?: string };

export function mayActAsUser(actor: Actor): boolean {
  return actor.kind === "instance" || (actor.kind === "key" && actor.actAsUser);
}

export function authorizeActingAsUser(actor: Actor): void {
  if (mayActAsUser(actor)) return;
  const message =
    "Only an API key with act_as_user may send user_id, user_attributes or user_groups.";
  throw new RequestError(403, "forbidden", message);
}

/** A key that is kept to some workflows sees only what it started, or it could read the others' runs. */
export function seesExternalUsers(actor: KeyActor): boolean {
  return actor.actAsUser && !actor.workflows;
}

function personOf(actor: UserActor): NonNullable<Owner> {
  const { kind, id } = actor.embed?.external ?? { kind: "member", id: actor.id };
  return { kind, id };
}

/** To whom something new belongs, given the `user_id` that the actor sent. */
export function ownerOf(actor: Actor, userId: string | null | undefined): Owner {
  if (!userId) return actor.kind === "user" ? personOf(actor) : null;
  authorizeActingAsUser(actor);
  return { kind: "external", id: userId };
}

const EMBED_PREFIX = "embed:";

/** An embedded chat counts as a key, so that its tokens reach only what was begun through it. */
export function keyIdOf(actor: Actor): string | undefined {
  const embed = embedOf(actor);
  if (embed) return EMBED_PREFIX + embed.workflowId;
  return actor.kind === "key" ? actor.id : undefined;
}

export function embeddedWorkflowOf(keyId: string): string | null {
  return keyId.startsWith(EMBED_PREFIX) ? keyId.slice(EMBED_PREFIX.length) : null;
}

/**
 * The project's rows that the actor may see: those that meet any one claim, or with null all.
 * External users belong to the project and not to a key, so that a key can be replaced.
 */
export function claimsOf(actor: Actor, role: Role): Claim[] | null {
  if (role === "admin" || actor.kind === "instance") return null;
  if (actor.kind === "user") {
    const { kind, id } = personOf(actor);
    return [{ userKind: kind, userId: id, ...(actor.embed && { keyId: keyIdOf(actor) }) }];
  }
  return [{ keyId: actor.id }, ...(seesExternalUsers(actor) ? [{ userKind: "external" }] : [])];
}

export function maySee(actor: Actor, role: Role, row: OwnedRow): boolean {
  const meets = (claim: Claim): boolean =>
    Object.entries(claim).every(([column, value]) => row[column as keyof OwnedRow] === value);
  return claimsOf(actor, role)?.some(meets) ?? true;
}

/** `maySee`, as a Prisma filter. */
export function seenBy(actor: Actor, role: Role): { OR?: Claim[] } {
  const claims = claimsOf(actor, role);
  return claims ? { OR: claims } : {};
}
