import { notFound, RequestError } from "@/lib/core/errors";
import { isOpenTo } from "@/lib/core/groups";
import type { RunUser } from "@/lib/core/run";
import type { Actor } from "@/lib/platform/access/actor";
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
