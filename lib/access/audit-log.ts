import { z } from "zod";
import { closedObject, parseRequest, plainText } from "@/lib/contract/parse";
import { prisma } from "@/lib/db/client";
import { readCursor, writeCursor } from "@/lib/db/cursor";
import type { AuditEntry, Prisma } from "@/lib/db/generated/client";
import type { Page } from "@/lib/executions/views";
import type { Actor } from "./actor";
import { authorizeProject } from "./authorize";
import type { AuditEntryView } from "./team-views";

export const auditQuerySchema = closedObject({
  action: plainText(100)
    .regex(/^[a-z_.]*$/, "must be an action such as key.revoked, or a thing such as key")
    .optional()
    .describe("One action, such as `key.revoked`, or all those of a thing, such as `key`."),
  subject_id: plainText(200).optional(),
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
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
    where: { projectId, subjectId: subject_id, AND: [withAction(action), olderThan(cursor)] },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const data = rows.slice(0, limit).map(toView);
  const last = rows.length > limit ? data.at(-1) : undefined;
  return { data, next_cursor: last ? writeCursor(last.created_at, last.id) : null };
}

function withAction(action: string | undefined): Prisma.AuditEntryWhereInput {
  return action ? { OR: [{ action }, { action: { startsWith: `${action}.` } }] } : {};
}

function olderThan(cursor: string | undefined): Prisma.AuditEntryWhereInput {
  if (!cursor) return {};
  const [createdAt, id] = readCursor(cursor);
  return {
    createdAt: { lte: createdAt },
    OR: [{ createdAt: { lt: createdAt } }, { id: { lt: id } }],
  };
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
