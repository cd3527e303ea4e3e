// What the holder of an invitation's link can do with it.
import { RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { isDuplicate, prisma, type Transaction } from "@/lib/platform/db/client";
import type { Invitation, Member } from "@/lib/platform/db/generated/client";
import { createAccount, type NewUser } from "./accounts";
import type { Actor, Role, UserActor } from "./actor";
import { recordChange } from "./audit";
import { isAtLeast } from "./authorize";
import type { InvitationOffer } from "./member-views";
import { hashToken } from "./tokens";

async function findOpen(
  token: unknown,
): Promise<(Invitation & { project: { name: string } }) | null> {
  if (typeof token !== "string") return null;
  return prisma().invitation.findUnique({
    where: { tokenHash: hashToken(token), expiresAt: { gt: new Date() } },
    include: { project: { select: { name: true } } },
  });
}

function noLongerOpen(): RequestError {
  const message = "This invitation was used or withdrawn, or has expired. Ask for a new one.";
  return new RequestError(404, "invitation_not_found", message);
}

/** Null for one that was used or withdrawn, has expired or never was. */
export async function describeInvitation(token: string): Promise<InvitationOffer | null> {
  const invitation = await findOpen(token);
  if (!invitation) return null;
  return {
    project_id: invitation.projectId,
    project_name: invitation.project.name,
    role: invitation.role,
    email: invitation.email,
    invited_by: invitation.createdBy,
    expires_at: invitation.expiresAt.toISOString(),
  };
}

/** The invitation, if somebody with that email may use it. */
export async function invitationFor(email: string, token: string): Promise<Invitation> {
  const invitation = await findOpen(token);
  if (!invitation) throw noLongerOpen();
  if (invitation.email === null || invitation.email === email) return invitation;
  throw new RequestError(403, "wrong_email", `This invitation is for ${invitation.email}.`);
}

/** Never touches an account that exists: its holder signs in and accepts. */
export async function joinAsNewUser(invitation: Invitation, user: NewUser): Promise<void> {
  try {
    await prisma().$transaction(async (transaction) => {
      await useUp(transaction, invitation);
      await admit(transaction, await createAccount(transaction, user), invitation);
    });
  } catch (error) {
    if (!isDuplicate(error)) throw error;
    const message = "There is an account with this email. Sign in, then open the invitation again.";
    throw new RequestError(409, "account_exists", message);
  }
}

/**
 * Joins, or rises to the invitation's role. Somebody who has that role or a higher one stays as
 * they are, and the link stays open for the person that it was meant for.
 */
export async function acceptInvitation(
  actor: Actor,
  token: string,
): Promise<{ project_id: string; role: Role }> {
  if (actor.kind !== "user")
    throw new RequestError(403, "forbidden", "Only a person can accept an invitation.");
  const invitation = await invitationFor(actor.email, token);
  const { projectId } = invitation;
  if (actor.instanceAdmin) return { project_id: projectId, role: "admin" };
  return prisma().$transaction(async (transaction) => {
    await lockMemberships(transaction, actor.id);
    const member = await transaction.member.findFirst({ where: { projectId, userId: actor.id } });
    if (member && isAtLeast(member.role, invitation.role)) {
      await confirmAddress(transaction, actor.id, invitation);
      return { project_id: projectId, role: member.role };
    }
    await useUp(transaction, invitation);
    await admit(transaction, actor, invitation, member);
    return { project_id: projectId, role: invitation.role };
  });
}

/** Puts the changes to one person's memberships in order, until the transaction ends. */
export async function lockMemberships(transaction: Transaction, userId: string): Promise<void> {
  await transaction.$executeRaw`SELECT FROM users WHERE id = ${userId} FOR NO KEY UPDATE`;
}

/** Of two that race, the second waits here and then finds nothing to delete. */
async function useUp(transaction: Transaction, { id }: Invitation): Promise<void> {
  const { count } = await transaction.invitation.deleteMany({ where: { id } });
  if (count === 0) throw noLongerOpen();
}

/** An admin named this address, and gave the link to its holder. */
async function confirmAddress(
  transaction: Transaction,
  id: string,
  { email }: Invitation,
): Promise<void> {
  if (email !== null)
    await transaction.user.update({ where: { id }, data: { emailVerified: true } });
}

async function admit(
  transaction: Transaction,
  user: UserActor,
  invitation: Invitation,
  before: Member | null = null,
): Promise<void> {
  const { projectId, role } = invitation;
  const attributes = {
    ...(before?.attributes as JsonObject),
    ...(invitation.attributes as JsonObject),
  };
  const groups = [...new Set([...(before?.groups ?? []), ...invitation.groups])];
  await transaction.member.upsert({
    where: { projectId_userId: { projectId, userId: user.id } },
    create: { projectId, userId: user.id, role, attributes, groups },
    update: { role, attributes, groups, byRules: false },
  });
  await confirmAddress(transaction, user.id, invitation);
  const subject = { id: user.id, name: user.name };
  const details = { email: user.email, role, invited_by: invitation.createdBy };
  await recordChange(user, { projectId, action: "member.joined", subject, details }, transaction);
}
