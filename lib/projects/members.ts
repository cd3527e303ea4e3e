import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import { groupsSchema } from "@/lib/core/groups";
import type { JsonObject } from "@/lib/core/json";
import { closedObject, parseRequest } from "@/lib/core/parse";
import type { Actor, UserActor } from "@/lib/platform/access/actor";
import { attributesSchema } from "@/lib/platform/access/attributes";
import { changedNames, recordChange } from "@/lib/platform/access/audit";
import { authorizeProject, isPossibleId } from "@/lib/platform/access/authorize";
import { revokeInvitationsOf } from "@/lib/platform/access/invitations";
import { lockMemberships } from "@/lib/platform/access/join";
import { settleKeysOf } from "@/lib/platform/access/keys";
import { roleSchema, type MemberView } from "@/lib/platform/access/member-views";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Member as MemberRow } from "@/lib/platform/db/generated/client";
import { refuseOverruling, type Grant, type Standing } from "./sign-on-grant";

const keyIds = z.string().optional();

/** Each key that an admin made is named in one of the two, when they stop being an admin. */
export const keyDecisionSchema = closedObject({
  keep_keys: keyIds.describe("The ids of their keys that go on working, with commas between."),
  revoke_keys: keyIds.describe("The ids of their keys that are revoked, with commas between."),
});

export type KeyDecision = z.infer<typeof keyDecisionSchema>;

type Decision = KeyDecision | "revoke all";

export const memberChangeSchema = closedObject({
  ...keyDecisionSchema.shape,
  role: roleSchema.optional(),
  attributes: attributesSchema.optional().describe("In place of all that the member had."),
  groups: groupsSchema.optional().describe("In place of all that the member was in."),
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
  return users.map((user) => memberView(user, user.memberships[0]));
}

export function memberView(
  { id, name, email, instanceAdmin }: Omit<UserActor, "kind">,
  member: MemberRow | undefined,
): Member {
  return {
    user_id: id,
    name,
    email,
    role: member && !instanceAdmin ? member.role : "admin",
    instance_admin: instanceAdmin,
    by_rules: member?.byRules === true && !instanceAdmin,
    attributes: (member?.attributes ?? {}) as JsonObject,
    groups: member?.groups ?? [],
  };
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
    const { role = before.role, attributes = before.attributes, groups = before.groups } = change;
    if (before.instance_admin && role !== "admin") throw alwaysAdmin(before);
    const after = { role, attributes, groups };
    const row = await transaction.member.findFirst({ where: { projectId, userId } });
    refuseOverruling(before.name, (row?.granted ?? null) as Grant | null, after);
    await storeChange(actor, transaction, { projectId, before, after, decision: change });
    return { ...before, ...after };
  });
}

/** The caller holds the member's lock. */
export async function storeChange(
  actor: Actor,
  transaction: Transaction,
  change: { projectId: string; before: Member; after: Standing; decision: Decision },
): Promise<void> {
  const { projectId, before, after, decision } = change;
  const { role, attributes, groups } = after;
  const userId = before.user_id;
  if (before.role === "admin" && role !== "admin")
    await endAuthority(actor, transaction, { projectId, ownerId: userId }, decision);
  await transaction.member.upsert({
    where: { projectId_userId: { projectId, userId } },
    create: { projectId, userId, ...after },
    update: after,
  });
  const changed = changedNames(before.attributes, attributes);
  const isRegrouped = !isDeepStrictEqual(new Set(groups), new Set(before.groups));
  if (role === before.role && changed.length === 0 && !isRegrouped) return;
  const details = {
    email: before.email,
    ...(role === before.role ? {} : { role, previous_role: before.role }),
    ...(changed.length === 0 ? {} : { attributes: changed }),
    ...(isRegrouped && { groups, previous_groups: before.groups }),
  };
  const subject = { id: userId, name: before.name };
  await recordChange(actor, { projectId, action: "member.updated", subject, details }, transaction);
}

/** An admin may remove anybody, and anybody may leave. Their account and their runs stay. */
export async function removeMember(
  actor: Actor,
  projectId: string,
  userId: string,
  query: unknown = {},
): Promise<void> {
  const leaves = actor.kind === "user" && actor.id === userId;
  await authorizeProject(actor, projectId, leaves ? "member" : "admin");
  const decision = leaves ? "revoke all" : parseRequest(keyDecisionSchema, query);
  await prisma().$transaction(async (transaction) => {
    const member = await lockMember(transaction, projectId, userId);
    if (member.instance_admin) throw alwaysAdmin(member);
    await storeRemoval(actor, transaction, { projectId, member, decision });
  });
}

/** The caller holds the member's lock. */
export async function storeRemoval(
  actor: Actor,
  transaction: Transaction,
  { projectId, member, decision }: { projectId: string; member: Member; decision: Decision },
): Promise<void> {
  const userId = member.user_id;
  await endAuthority(actor, transaction, { projectId, ownerId: userId }, decision);
  await transaction.member.deleteMany({ where: { projectId, userId } });
  const action = actor.kind === "user" && actor.id === userId ? "member.left" : "member.removed";
  const subject = { id: userId, name: member.name };
  const details = { email: member.email, role: member.role };
  await recordChange(actor, { projectId, action, subject, details }, transaction);
}

/** The invitations and keys that somebody made would let them back in as an admin. */
async function endAuthority(
  actor: Actor,
  transaction: Transaction,
  owned: { projectId: string; ownerId: string },
  decision: Decision,
): Promise<void> {
  await settleKeysOf(actor, transaction, owned, (id) => {
    if (decision === "revoke all" || decision.revoke_keys?.split(",").includes(id)) return "revoke";
    return decision.keep_keys?.split(",").includes(id) ? "keep" : undefined;
  });
  await revokeInvitationsOf(actor, transaction, owned);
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
