// Whose a run, a file or a conversation is.
import { RequestError } from "@/lib/core/errors";
import type { RunUser } from "@/lib/core/run";
import type { Execution } from "@/lib/platform/db/generated/client";
import type { Actor, KeyActor, Role } from "./actor";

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

/** To whom something new belongs, given the `user_id` that the actor sent. */
export function ownerOf(actor: Actor, userId: string | null | undefined): Owner {
  if (!userId) return actor.kind === "user" ? { kind: "member", id: actor.id } : null;
  authorizeActingAsUser(actor);
  return { kind: "external", id: userId };
}

export function keyIdOf(actor: Actor): string | undefined {
  return actor.kind === "key" ? actor.id : undefined;
}

/**
 * The project's rows that the actor may see: those that meet any one claim, or with null all.
 * External users belong to the project and not to a key, so that a key can be replaced.
 */
export function claimsOf(actor: Actor, role: Role): Claim[] | null {
  if (role === "admin" || actor.kind === "instance") return null;
  if (actor.kind === "user") return [{ userKind: "member", userId: actor.id }];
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
