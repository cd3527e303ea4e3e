import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { nodeIdFault } from "@/lib/core/workflow/document";
import type { Actor } from "@/lib/platform/access/actor";
import { authorize, authorizeProject, isPossibleId } from "@/lib/platform/access/authorize";
import { mayActAsUser } from "@/lib/platform/access/ownership";
import { database, prisma } from "@/lib/platform/db/client";
import { isoTime } from "@/lib/platform/db/iso-time";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { MAX_LISTED } from "./records";
import { forget, readMemory, type ScopeColumns } from "./store";
import type { MemorySummary, MemoryView } from "./views";

const flag = z.enum(["true", "false"]).optional();
export const scopeSchema = closedObject({
  user_id: plainText(200).min(1).optional(),
  user_kind: z.enum(["member", "external"]).optional(),
  test: flag,
});
export const listSchema = closedObject({
  workflow_id: plainText(100).optional(),
  user_id: plainText(200).optional(),
  mine: flag,
});

/**
 * Anybody may reach their own memory, a key with `act_as_user` that of external users, and an admin
 * anybody's. With no `user_id` it is the actor's own.
 */
async function authorizeScope(
  actor: Actor,
  workflowKey: string,
  nodeId: string,
  query: unknown,
): Promise<ScopeColumns> {
  // Somebody who has left a workflow's groups can still see and delete what it remembers of them.
  const isRemembered = async (workflowId: string): Promise<boolean> =>
    actor.kind === "user" &&
    (await prisma().memory.count({ where: { workflowId, userKind: "member", userId: actor.id } })) >
      0;
  const { id: workflowId, projectId } = await findWorkflow(
    actor,
    workflowKey,
    "member",
    isRemembered,
  );
  const { user_id, user_kind, test } = parseRequest(scopeSchema, query);
  if (typeof nodeId !== "string" || nodeIdFault(nodeId)) throw notFound("node");
  const ownId = actor.kind === "user" ? actor.id : undefined;
  const userId = user_id ?? ownId;
  if (userId === undefined)
    throw new RequestError(422, "invalid_request", "Say whose memory, with user_id.");
  const userKind = user_id === undefined ? "member" : (user_kind ?? "external");
  const isTheirs = userKind === "member" ? userId === ownId : mayActAsUser(actor);
  if (!isTheirs) await authorize(actor, projectId, "admin");
  return { projectId, workflowId, nodeId, userKind, userId, test: test === "true" };
}

export async function getMemory(
  actor: Actor,
  workflowKey: string,
  nodeId: string,
  query: unknown,
): Promise<MemoryView> {
  return readMemory(await authorizeScope(actor, workflowKey, nodeId, query));
}

/** Deletes one entry or episode or, with no `itemId`, all that the node remembers about the user. */
export async function forgetMemory(
  actor: Actor,
  workflowKey: string,
  nodeId: string,
  query: unknown,
  itemId?: string,
): Promise<void> {
  const scope = await authorizeScope(actor, workflowKey, nodeId, query);
  if (itemId === undefined) await forget(scope);
  else if (!isPossibleId(itemId) || (await forget(scope, itemId)) === 0) throw notFound("entry");
}

/** The most recently written first. An admin gets everybody's unless `mine`, and others their own. */
export async function listMemories(
  actor: Actor,
  projectId: string,
  query: unknown,
  most: number | null = MAX_LISTED,
): Promise<MemorySummary[]> {
  const role = await authorizeProject(actor, projectId, "member");
  const { workflow_id, user_id, mine } = parseRequest(listSchema, query);
  const onlyOwn = actor.kind === "user" && (role !== "admin" || mine === "true");
  const onlyExternal = actor.kind === "key" && role !== "admin";
  if (onlyExternal && !actor.actAsUser) return [];
  const { rows } = await database().pool.query<MemorySummary>(
    `SELECT m.workflow_id, CASE WHEN $7 THEN coalesce(w.published_name, 'A draft') ELSE w.name END AS workflow_name,
            m.node_id, m.user_kind, m.user_id, u.name AS user_name, m.test,
            count(*) FILTER (WHERE m.kind <> 'episode')::int AS entries,
            count(*) FILTER (WHERE m.kind = 'episode')::int AS episodes,
            ${isoTime("max(m.created_at)")} AS updated_at
     FROM memories m JOIN workflows w ON w.id = m.workflow_id
     LEFT JOIN users u ON m.user_kind = 'member' AND u.id = m.user_id
     WHERE m.project_id = $1 AND ($2::text IS NULL OR $2 IN (w.id, w.slug)) AND ($3::text IS NULL OR m.user_id = $3)
       AND ($4::text IS NULL OR (m.user_kind = 'member' AND m.user_id = $4))
       AND (NOT $6 OR m.user_kind = 'external') AND ($8::text[] IS NULL OR w.id = ANY($8))
     GROUP BY 1, 2, 3, 4, 5, 6, 7 ORDER BY updated_at DESC LIMIT $5`,
    [
      projectId,
      workflow_id,
      user_id,
      onlyOwn ? actor.id : null,
      most,
      onlyExternal,
      role === "member",
      actor.kind === "key" ? actor.workflows : null,
    ],
  );
  return rows;
}
