// Who may see and answer which tasks.
import type { Actor } from "@/lib/access/actor";
import type { Role } from "@/lib/access/authorize";
import type { Prisma } from "@/lib/db/generated/client";

/** From the least. */
export const ROLES: readonly Role[] = ["member", "builder", "admin"];

/** An admin has every task. Others have their own, and those of their role or a lesser one. */
export function tasksOf(actor: Actor, role: Role): Prisma.TaskWhereInput {
  if (role === "admin" || actor.kind !== "user") return {};
  const held = ROLES.slice(0, ROLES.indexOf(role) + 1);
  return { OR: [{ userId: actor.id }, { assignee: { in: held } }] };
}
