import { notFound, RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { closedObject, parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { attributesSchema } from "@/lib/platform/access/attributes";
import { changedNames, recordChange } from "@/lib/platform/access/audit";
import { authorizeProject, isPossibleId } from "@/lib/platform/access/authorize";
import { lockMemberships } from "@/lib/platform/access/join";
import { roleSchema, type MemberView } from "@/lib/platform/access/member-views";
import { prisma, type Transaction } from "@/lib/platform/db/client";

export const memberChangeSchema = closedObject({
  role: roleSchema.optional(),
  attributes: attributesSchema.optional().describe("In place of all that the member had."),
});

type Member = MemberView & { attributes: JsonObject };

async function readMembers(
  transaction: Transaction,
  projectId: string,
  userId?: string,
): Promise<Member[]> {
  const users = await transaction.user.findMany({
    where: { id: userId, OR: [{ instanceAdmin: true }, { memberships: { some: { projectId } } }] },
    include: { memberships: { where: { projectId } } },
    orderBy: { name: "asc" },
  });
  return users.map(({ id, name, email, instanceAdmin, memberships: [member] }) => ({
    user_id: id,
    name,
    email,
    role: member && !instanceAdmin ? member.role : "admin",
    instance_admin: instanceAdmin,
    attributes: (member?.attributes ?? {}) as JsonObject,
  }));
}

/** Everybody who can open the project. An instance admin is an admin of each. */
export async function listMembers(actor: Actor, projectId: string): Promise<MemberView[]> {
  const role = await authorizeProject(actor, projectId, "builder");
  const members = await readMembers(prisma(), projectId);
  return role === "admin" ? members : members.map((member) => ({ ...member, attributes: null }));
}

export async function updateMember(
  actor: Actor,
  projectId: string,
  userId: string,
  body: unknown,
): Promise<MemberView> {
  await authorizeProject(actor, projectId, "admin");
  const change = parseRequest(memberChangeSchema, body);
  return prisma().$transaction(async (transaction) => {
    const before = await lockMember(transaction, projectId, userId);
    const { role = before.role, attributes = before.attributes } = change;
    if (before.instance_admin && role !== "admin") throw alwaysAdmin(before);
    await transaction.member.upsert({
      where: { projectId_userId: { projectId, userId } },
      create: { projectId, userId, role, attributes },
      update: { role, attributes },
    });
    const changed = changedNames(before.attributes, attributes);
    const details = {
      email: before.email,
      ...(role === before.role ? {} : { role, previous_role: before.role }),
      ...(changed.length === 0 ? {} : { attributes: changed }),
    };
    if (role !== before.role || changed.length > 0) {
      const subject = { id: userId, name: before.name };
      const action = "member.updated";
      await recordChange(actor, { projectId, action, subject, details }, transaction);
    }
    return { ...before, role, attributes };
  });
}

/** An admin may remove anybody, and anybody may leave. Their account and their runs stay. */
export async function removeMember(actor: Actor, projectId: string, userId: string): Promise<void> {
  const leaves = actor.kind === "user" && actor.id === userId;
  await authorizeProject(actor, projectId, leaves ? "member" : "admin");
  await prisma().$transaction(async (transaction) => {
    const member = await lockMember(transaction, projectId, userId);
    if (member.instance_admin) throw alwaysAdmin(member);
    await transaction.member.deleteMany({ where: { projectId, userId } });
    const action = leaves ? "member.left" : "member.removed";
    const subject = { id: userId, name: member.name };
    const details = { email: member.email, role: member.role };
    await recordChange(actor, { projectId, action, subject, details }, transaction);
  });
}

async function lockMember(
  transaction: Transaction,
  projectId: string,
  userId: string,
): Promise<Member> {
  if (!isPossibleId(userId)) throw notFound("member");
  await lockMemberships(transaction, userId);
  const [member] = await readMembers(transaction, projectId, userId);
  if (!member) throw notFound("member");
  return member;
}

function alwaysAdmin({ name }: Member): RequestError {
  const message = `${name} is the instance admin, and so an admin of every project.`;
  return new RequestError(409, "instance_admin", message);
}
