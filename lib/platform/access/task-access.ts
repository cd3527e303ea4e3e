// Who may see and answer which tasks.
import { groupAssignee } from "@/lib/core/groups";
import { isAnonymous } from "@/lib/core/run";
import { prisma } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import type { Actor, Role } from "./actor";
import { ROLES } from "./member-views";
import { seenBy } from "./ownership";

const APPROVALS_OF_EXTERNAL_USERS: Prisma.TaskWhereInput = {
  kind: "approval",
  wait: { execution: { userKind: "external" } },
};

/**
 * An admin has every task. A person has those that name them, and those of their groups, their role or a lesser one
 * in the runs of others. A key has those of such roles only within the runs that it sees, and the
 * approvals of the users it acts as. An embedded chat has only what its own runs ask of its user, if it knows them.
 */
export async function tasksOf(actor: Actor, role: Role): Promise<Prisma.TaskWhereInput> {
  if (role === "admin" || actor.kind === "instance") return {};
  const ofRole = { assignee: { in: ROLES.slice(0, ROLES.indexOf(role) + 1) } };
  if (actor.kind === "key") {
    const inItsRuns = { ...ofRole, ...inRuns(seenBy(actor, role)) };
    const approvals = { AND: [APPROVALS_OF_EXTERNAL_USERS, inRuns(seenBy(actor, role))] };
    return { OR: [inItsRuns, ...(actor.actAsUser ? [approvals] : [])] };
  }
  if (actor.embed) {
    const { external } = actor.embed;
    const asked = external ? { kind: "approval" } : { userId: actor.id };
    return isAnonymous(external)
      ? { id: { in: [] } }
      : { ...asked, ...inRuns(seenBy(actor, role)) };
  }
  const ofOthers = inRuns({ OR: [{ userId: null }, { userId: { not: actor.id } }] });
  const memberships = await prisma().member.findMany({
    where: { userId: actor.id, groups: { isEmpty: false } },
    select: { projectId: true, groups: true },
  });
  const ofGroups = memberships.map(({ projectId, groups }) => ({
    projectId,
    assignee: { in: groups.map(groupAssignee) },
  }));
  const assigned = [{ userId: actor.id }, { OR: [ofRole, ...ofGroups], ...ofOthers }];
  // A draft's task would show a member its name and text, so the builder who tries the draft answers it.
  if (role === "member") return { OR: assigned, ...inRuns({ version: { not: null } }) };
  return { OR: [...assigned, inRuns({ ...seenBy(actor, role), version: null })] };
}

function inRuns(execution: Prisma.ExecutionWhereInput): Prisma.TaskWhereInput {
  return { wait: { execution } };
}
