import { randomUUID } from "node:crypto";
import { z } from "zod";
import { notFound } from "@/lib/core/errors";
import { groupsSchema } from "@/lib/core/groups";
import type { Page } from "@/lib/core/page";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { engine } from "@/lib/engine/handle";
import { admitUser } from "@/lib/features/executions/admit-user";
import { wordedFor } from "@/lib/features/executions/worded-for";
import { embedOf, type Actor, type Role } from "@/lib/platform/access/actor";
import { authorize, authorizeProject, isPossibleId } from "@/lib/platform/access/authorize";
import { keyIdOf, maySee, ownerOf, seesExternalUsers } from "@/lib/platform/access/ownership";
import { userOf } from "@/lib/platform/access/run-user";
import { database, prisma } from "@/lib/platform/db/client";
import { cursorKeys, cursorPage, readCursor } from "@/lib/platform/db/cursor";
import { isoTime } from "@/lib/platform/db/iso-time";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { groupsOf } from "@/lib/projects/open-to";
import { publishedVersion } from "@/lib/projects/versions";
import { readTurns } from "./read-turns";
import type { ConversationDetail, ConversationSummary } from "./views";

const title = plainText(200).trim().min(1);
const userId = plainText(200).min(1);
export const renameSchema = closedObject({ title });
export const createSchema = closedObject({
  title: title.nullish(),
  user_id: userId.nullish(),
  user_groups: groupsSchema.nullish(),
  draft: z.boolean().nullish(),
});
export const filterSchema = closedObject({
  workflow_id: plainText(100).optional(),
  search: plainText(200).optional(),
  user_id: userId.optional(),
  /** `true` lists those of drafts in place of the others. */
  draft: z.enum(["true", "false"]).optional(),
  ...cursorKeys,
});

// A member knows a workflow by its published name.
const SUMMARIES = `
  SELECT c.id, c.key, c.project_id, c.workflow_id, c.draft,
         coalesce((SELECT e.workflow_name FROM turns t JOIN executions e ON e.id = t.execution_id
                   WHERE t.conversation_id = c.id ORDER BY t.position DESC LIMIT 1),
                  CASE WHEN c.draft THEN w.name ELSE w.published_name END, 'A deleted workflow') AS workflow_name,
         w.id IS NULL AS workflow_deleted,
         coalesce(nullif(c.title, ''), 'New conversation') AS title,
         ${isoTime("c.created_at")} AS created_at, ${isoTime("c.updated_at")} AS updated_at
  FROM conversations c LEFT JOIN workflows w ON w.id = c.workflow_id`;

/** The actor's own, the latest first. A key's are those of `user_id`, or else its own with no user. */
export async function listConversations(
  actor: Actor,
  projectId: string,
  query: Record<string, string | undefined> = {},
): Promise<Page<ConversationSummary>> {
  const role = await authorizeProject(actor, projectId, "member");
  const filter = parseRequest(filterSchema, query);
  const seesAll = actor.kind !== "user" && role === "admin";
  const owner =
    seesAll && filter.user_id
      ? { kind: "external", id: filter.user_id }
      : ownerOf(actor, filter.user_id);
  const isShared = owner && (actor.kind === "key" ? seesExternalUsers(actor) : !embedOf(actor));
  const keyId = seesAll || isShared ? undefined : keyIdOf(actor);
  const [time, id] = filter.cursor ? readCursor(filter.cursor) : [];
  const { rows } = await database().pool.query<ConversationSummary>(
    `${SUMMARIES}
     WHERE c.project_id = $1 AND c.draft = $4
       AND (c.user_kind = $2 AND c.user_id = $3 OR $3::text IS NULL AND c.user_id IS NULL)
       AND ($10::text IS NULL OR c.key_id = $10)
       AND ($5::text IS NULL OR $5 IN (c.workflow_id, w.slug))
       AND ($6::text IS NULL OR strpos(lower(c.title), lower($6)) > 0 OR EXISTS (
         SELECT FROM turns WHERE conversation_id = c.id AND strpos(lower(message), lower($6)) > 0))
       AND ($7::timestamptz IS NULL OR (c.updated_at, c.id) < ($7, $8))
     ORDER BY c.updated_at DESC, c.id DESC LIMIT $9`,
    [
      ...[projectId, owner?.kind, owner?.id, filter.draft === "true"],
      ...[filter.workflow_id || null, filter.search?.trim() || null, time, id, filter.limit + 1],
      keyId,
    ],
  );
  return cursorPage(rows, filter.limit, (conversation) => conversation.updated_at);
}

export async function createConversation(
  actor: Actor,
  workflowKey: string,
  body: unknown,
): Promise<ConversationDetail> {
  const workflow = await findWorkflow(actor, workflowKey, "member");
  const { id: workflowId, projectId } = workflow;
  const request = parseRequest(createSchema, body);
  const owner = ownerOf(actor, request.user_id);
  const draft = request.draft ?? false;
  if (draft) await authorize(actor, projectId, "builder", "workflow");
  else {
    await admitUser(
      actor,
      workflow,
      await groupsOf(workflow),
      await userOf(actor, projectId, request),
    );
    await publishedVersion(workflow);
  }
  const id = randomUUID();
  await prisma().conversation.create({
    data: {
      ...{ id, projectId, workflowId, draft, title: request.title ?? "" },
      ...{ userKind: owner?.kind, userId: owner?.id, keyId: keyIdOf(actor) },
    },
  });
  return { ...(await readSummary(id)), turns: [] };
}

export async function getConversation(actor: Actor, id: string): Promise<ConversationDetail> {
  const role = await authorizeConversation(actor, id);
  const [summary, turns] = await Promise.all([readSummary(id), readTurns(id)]);
  return { ...summary, turns: turns.map((turn) => wordedFor(actor, role, turn)) };
}

export async function renameConversation(
  actor: Actor,
  id: string,
  body: unknown,
): Promise<ConversationSummary> {
  await authorizeConversation(actor, id);
  await prisma().conversation.updateMany({ where: { id }, data: parseRequest(renameSchema, body) });
  return readSummary(id);
}

/** Stops the turns that are going. The runs stay, like any others. */
export async function deleteConversation(actor: Actor, id: string): Promise<void> {
  await authorizeConversation(actor, id);
  const where = { conversationId: id, execution: { finishedAt: null } };
  const going = await prisma().turn.findMany({ where, select: { executionId: true } });
  for (const { executionId } of going) await engine().cancel(executionId, actor.name);
  await prisma().conversation.deleteMany({ where: { id } });
}

/** A person may reach only their own, even as an admin. An admin's key may reach any. */
async function authorizeConversation(actor: Actor, id: string): Promise<Role> {
  const row = isPossibleId(id) && (await prisma().conversation.findUnique({ where: { id } }));
  if (!row) throw notFound("conversation");
  const role = await authorize(actor, row.projectId, "member", "conversation");
  if (!maySee(actor, actor.kind === "user" ? "member" : role, row)) throw notFound("conversation");
  return role;
}

async function readSummary(id: string): Promise<ConversationSummary> {
  const { pool } = database();
  const [row] = (await pool.query<ConversationSummary>(`${SUMMARIES} WHERE c.id = $1`, [id])).rows;
  if (!row) throw notFound("conversation");
  return row;
}
