import { notFound, RequestError } from "@/lib/core/errors";
import { isOpenTo, type Exemption } from "@/lib/core/groups";
import type { RunUser } from "@/lib/core/run";
import { isKeptKey, type Actor } from "@/lib/platform/access/actor";
import { authorize } from "@/lib/platform/access/authorize";

/**
 * Refuses a user who is in none of a workflow's groups. A builder who asks for themselves is told
 * why. An answer that may reach anybody else is that of a workflow that does not exist.
 */
export async function admitUser(
  actor: Actor,
  { projectId, name }: { projectId: string; name: string },
  groups: readonly string[],
  user: RunUser | null,
): Promise<void> {
  if (isOpenTo(groups, user)) return;
  if (user?.kind === "external" || (await authorize(actor, projectId, "member")) === "member")
    throw notFound("workflow");
  const lack = user
    ? `${user.name} is in none of them. An admin sets groups under Members`
    : "a run with no user is in none. With an API key, send user_id and user_groups";
  const message = `"${name}" is kept to the groups ${groups.join(", ")}, and ${lack}.`;
  throw new RequestError(403, "access_denied", message);
}

/**
 * A run that was let in with no user, as by its workflow's own trigger, stands in that workflow's
 * groups and in no others: a public webhook must not open the rest of the project.
 */
export function ownExemption(groups: string[], user: RunUser | null): Exemption | undefined {
  return user || groups.length === 0 ? undefined : groups;
}

/** Whoever may run any draft gains nothing by calling it as a child. A user whom they name is judged. */
export function draftExemption(
  actor: Actor,
  groups: string[],
  user: RunUser | null,
): Exemption | undefined {
  return isKeptKey(actor) || user?.kind === "external" ? ownExemption(groups, user) : "all";
}
