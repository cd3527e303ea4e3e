// Who may see and answer which tasks.
import type { Prisma } from "@/lib/platform/db/generated/client";
import type { Actor, Role } from "./actor";
import { ROLES } from "./member-views";
import { seenBy } from "./ownership";

const APPROVALS_OF_EXTERNAL_USERS: Prisma.TaskWhereInput = {
  kind: "approval",
  wait: { execution: { userKind: "external" } },
};

/**
 * An admin has every task. A person has their own, and those of their role or a lesser one. A key has
 * those of such roles only within the runs that it sees, and the approvals of the users it acts as.
 */
export function tasksOf(actor: Actor, role: Role): Prisma.TaskWhereInput {
  if (role === "admin" || actor.kind === "instance") return {};
  const ofRole = { assignee: { in: ROLES.slice(0, ROLES.indexOf(role) + 1) } };
  if (actor.kind === "user") return { OR: [{ userId: actor.id }, ofRole] };
  const inItsRuns = { ...ofRole, wait: { execution: seenBy(actor, role) } };
  return { OR: [inItsRuns, ...(actor.actAsUser ? [APPROVALS_OF_EXTERNAL_USERS] : [])] };
}
