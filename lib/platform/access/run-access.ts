// Who may read a run's values, and who only its shape.
import type { Execution } from "@/lib/platform/db/generated/client";
import { derivedId } from "@/lib/platform/ids";
import { isKeptKey, type Actor, type Role } from "./actor";
import { claimsOf, type Owner } from "./ownership";

/** The `subject` of a run in which somebody speaks whom its caller did not name. */
export const UNNAMED = "unnamed";

export type RunOwnership = Pick<Execution, "userKind" | "userId" | "keyId" | "subject">;

/** Values of those columns that open a run. It reads as a Prisma filter too. */
export type RunClaim = Partial<RunOwnership>;

/** Stands for a person, without naming them, on what holds their words and is not theirs. */
export function subjectFor(projectId: string, { kind, id }: NonNullable<Owner>): string {
  return derivedId(projectId, "person", kind, id);
}

/** Whose words are in whatever is made from the run. Null if they are nobody's. */
export function subjectOf(run: {
  projectId: string;
  user: Owner;
  subject?: string | null;
}): string | null {
  return run.subject ?? (run.user && subjectFor(run.projectId, run.user));
}

/** A builder sees the shape of every run. A key that is kept to some workflows sees only its own. */
export function seesEveryShape(actor: Actor, role: Role): boolean {
  return role !== "member" && !isKeptKey(actor);
}

/** The runs whose values the actor may read: their own and, for a builder, those of no person. Null for all. */
export function valueClaimsOf(actor: Actor, role: Role): RunClaim[] | null {
  const own = claimsOf(actor, role);
  return own && seesEveryShape(actor, role) ? [...own, { userId: null, subject: null }] : own;
}

export function maySeeValues(actor: Actor, role: Role, run: RunOwnership): boolean {
  const meets = (claim: RunClaim): boolean =>
    Object.entries(claim).every(([column, value]) => run[column as keyof RunClaim] === value);
  return valueClaimsOf(actor, role)?.some(meets) ?? true;
}

/** `maySeeValues`, as a Prisma filter. */
export function valuesSeenBy(actor: Actor, role: Role): { OR?: RunClaim[] } {
  const claims = valueClaimsOf(actor, role);
  return claims ? { OR: claims } : {};
}
