import { notFound } from "@/lib/core/errors";
import { groupsSchema } from "@/lib/core/groups";
import type { JsonObject } from "@/lib/core/json";
import { closedObject, parseRequest } from "@/lib/core/parse";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Invitation } from "@/lib/platform/db/generated/client";
import { settings } from "@/lib/platform/settings/settings";
import { emailSchema } from "./accounts";
import type { Actor } from "./actor";
import { attributesSchema } from "./attributes";
import { recordChange, type AuditedChange } from "./audit";
import { authorize, authorizeProject, isPossibleId } from "./authorize";
import { madeBy } from "./keys";
import { mailInvitation } from "./mail-invitation";
import { roleSchema, type InvitationView, type NewInvitationView } from "./member-views";
import { hashToken, newToken } from "./tokens";

const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

export const newInvitationSchema = closedObject({
  role: roleSchema,
  email: emailSchema.nullish(),
  attributes: attributesSchema.nullish(),
  groups: groupsSchema.nullish(),
});

/** Those that can still be used, oldest first. */
export async function listInvitations(actor: Actor, projectId: string): Promise<InvitationView[]> {
  await authorizeProject(actor, projectId, "admin");
  const rows = await prisma().invitation.findMany({
    where: { projectId, expiresAt: { gt: new Date() } },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  return rows.map(toView);
}

export async function createInvitation(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<NewInvitationView> {
  await authorizeProject(actor, projectId, "admin");
  const { role, email, attributes, groups } = parseRequest(newInvitationSchema, body);
  const token = newToken();
  const data = {
    ...{ projectId, role, email, attributes: attributes ?? {}, groups: groups ?? [] },
    ...(await madeBy(actor)),
    ...{ tokenHash: hashToken(token), expiresAt: new Date(Date.now() + LIFETIME_MS) },
  };
  await prisma().invitation.deleteMany({ where: { projectId, expiresAt: { lte: new Date() } } });
  const invitation = await prisma().$transaction(async (transaction) => {
    const row = await transaction.invitation.create({ data });
    await recordChange(actor, changeOf(row, "invitation.created"), transaction);
    return { ...toView(row), url: `${settings().url}/invite/${token}` };
  });
  return { ...invitation, mail: await mailInvitation(invitation) };
}

export async function revokeInvitation(actor: Actor, id: string): Promise<void> {
  const row = isPossibleId(id) && (await prisma().invitation.findUnique({ where: { id } }));
  if (!row) throw notFound("invitation");
  await authorize(actor, row.projectId, "admin", "invitation");
  await prisma().$transaction(async (transaction) => {
    const { count } = await transaction.invitation.deleteMany({ where: { id } });
    if (count === 0) throw notFound("invitation");
    await recordChange(actor, changeOf(row, "invitation.revoked"), transaction);
  });
}

export async function revokeInvitationsOf(
  actor: Actor,
  transaction: Transaction,
  owned: { projectId: string; ownerId: string },
): Promise<void> {
  const rows = await transaction.invitation.findMany({ where: owned });
  await transaction.invitation.deleteMany({ where: owned });
  for (const row of rows)
    await recordChange(actor, changeOf(row, "invitation.revoked"), transaction);
}

function changeOf(row: Invitation, action: AuditedChange["action"]): AuditedChange {
  const { id, projectId, role, email, groups } = row;
  const attributes = Object.keys(row.attributes as JsonObject);
  const details = { role, attributes, ...(groups.length > 0 && { groups }) };
  return { projectId, action, subject: { id, name: email ?? "Anybody with the link" }, details };
}

function toView(row: Invitation): InvitationView {
  return {
    id: row.id,
    project_id: row.projectId,
    role: row.role,
    email: row.email,
    attributes: row.attributes as JsonObject,
    groups: row.groups,
    created_by: row.createdBy,
    created_at: row.createdAt.toISOString(),
    expires_at: row.expiresAt.toISOString(),
  };
}
