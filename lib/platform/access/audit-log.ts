import type { Page } from "@/lib/core/page";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { prisma } from "@/lib/platform/db/client";
import { createdBefore, cursorKeys, cursorPage } from "@/lib/platform/db/cursor";
import type { AuditEntry, Prisma } from "@/lib/platform/db/generated/client";
import type { Actor } from "./actor";
import { authorizeProject } from "./authorize";
import type { AuditEntryView } from "./member-views";

export const auditQuerySchema = closedObject({
  action: plainText(100)
    .regex(/^[a-z_.]*$/, "must be an action such as key.revoked, or a thing such as key")
    .optional()
    .describe("One action, such as `key.revoked`, or all those of a thing, such as `key`."),
  subject_id: plainText(200).optional(),
  ...cursorKeys,
});

/** Newest first. `query` holds the filters as they stand in a URL. */
export async function listAuditLog(
  actor: Actor,
  projectId: string,
  query: Record<string, string | undefined> = {},
): Promise<Page<AuditEntryView>> {
  await authorizeProject(actor, projectId, "admin");
  const { action, subject_id, cursor, limit } = parseRequest(auditQuerySchema, query);
  const rows = await prisma().auditEntry.findMany({
    where: { projectId, subjectId: subject_id, AND: [withAction(action), createdBefore(cursor)] },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return cursorPage(rows.map(toView), limit, (entry) => entry.created_at);
}

function withAction(action: string | undefined): Prisma.AuditEntryWhereInput {
  return action ? { OR: [{ action }, { action: { startsWith: `${action}.` } }] } : {};
}

function toView(row: AuditEntry): AuditEntryView {
  return {
    id: row.id,
    action: row.action,
    actor: { kind: row.actorKind as Actor["kind"], id: row.actorId, name: row.actorName },
    subject: { id: row.subjectId, name: row.subjectName },
    details: row.details as AuditEntryView["details"],
    created_at: row.createdAt.toISOString(),
  };
}
