import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { database, prisma, type Transaction } from "@/lib/platform/db/client";
import type { ApiKey } from "@/lib/platform/db/generated/client";
import type { Actor, KeyActor } from "./actor";
import { recordChange, type AuditedChange } from "./audit";
import { authorize, authorizeProject, isPossibleId } from "./authorize";
import { roleSchema, type KeyView, type NewKeyView } from "./member-views";
import { hashToken, newToken } from "./tokens";

/** Lets a person, or a scanner of secrets, tell what it is. */
const PREFIX = "swb_";

export const newKeySchema = closedObject({
  name: plainText(100).trim().min(1),
  role: roleSchema,
  act_as_user: z.boolean().nullish(),
  workflows: z
    .array(plainText(100))
    .min(1)
    .max(1000)
    .nullish()
    .describe("Keeps it to these, by id or slug."),
  expires_at: z.iso
    .datetime({ offset: true, error: "must be a time such as 2030-01-31T12:00:00Z" })
    .refine((time) => !(Date.parse(time) <= Date.now()), "must be in the future")
    .nullish(),
});

// Writes once a minute at most, and no request waits for another's write.
const FIND_KEY = `
  WITH used AS (
    UPDATE api_keys SET last_used_at = now() WHERE id = (
      SELECT id FROM api_keys
      WHERE hash = $1 AND (last_used_at IS NULL OR last_used_at < now() - interval '1 minute')
      FOR UPDATE SKIP LOCKED)
  )
  SELECT id, name, project_id AS "projectId", role, act_as_user AS "actAsUser",
         nullif(workflows, '{}') AS workflows, expires_at AS "expiresAt"
  FROM api_keys WHERE hash = $1`;

/** Never cached: a revoked key must stop at once, in every process. */
export async function actorFromKey(key: string): Promise<KeyActor | null> {
  if (!key.startsWith(PREFIX)) return null;
  const { rows } = await database().pool.query<Omit<KeyActor, "kind" | "instanceAdmin">>({
    name: "find-key",
    text: FIND_KEY,
    values: [hashToken(key)],
  });
  const [row] = rows;
  if (row?.expiresAt && row.expiresAt <= new Date())
    throw new RequestError(
      401,
      "invalid_key",
      `This key expired at ${row.expiresAt.toISOString()}.`,
    );
  return row ? { ...row, kind: "key", instanceAdmin: false } : null;
}

export async function listKeys(actor: Actor, projectId: string): Promise<KeyView[]> {
  await authorizeProject(actor, projectId, "admin");
  const orderBy = [{ createdAt: "asc" as const }, { id: "asc" as const }];
  return (await prisma().apiKey.findMany({ where: { projectId }, orderBy })).map(toView);
}

export async function createKey(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<NewKeyView> {
  await authorizeProject(actor, projectId, "admin");
  const { name, role, act_as_user, expires_at, ...wanted } = parseRequest(newKeySchema, body);
  const actAsUser = act_as_user ?? false;
  if (actAsUser && actor.kind === "key" && !actor.actAsUser) {
    const message = "A key without act_as_user cannot make a key that has it.";
    throw new RequestError(403, "forbidden", message);
  }
  const latest = actor.kind === "key" ? actor.expiresAt : null;
  const expiresAt = expires_at ? new Date(expires_at) : latest;
  if (latest && expiresAt && expiresAt > latest)
    throw new RequestError(403, "forbidden", "A key cannot make one that outlives it.");
  const workflows = await workflowIds(projectId, wanted.workflows ?? []);
  const key = PREFIX + newToken();
  const stored = { hash: hashToken(key), hint: key.slice(-4), ...(await madeBy(actor)) };
  return prisma().$transaction(async (transaction) => {
    const data = { projectId, name, role, actAsUser, workflows, expiresAt, ...stored };
    const row = await transaction.apiKey.create({ data });
    await recordChange(actor, changeOf(row, "key.created"), transaction);
    return { ...toView(row), key };
  });
}

/** A slug may change, or pass to another workflow. */
async function workflowIds(projectId: string, keys: string[]): Promise<string[]> {
  const rows = await prisma().workflow.findMany({
    where: { projectId, OR: [{ id: { in: keys } }, { slug: { in: keys } }] },
    select: { id: true, slug: true },
  });
  const ids = keys.map((key) => {
    const row = rows.find(({ id }) => id === key) ?? rows.find(({ slug }) => slug === key);
    if (row) return row.id;
    throw new RequestError(422, "unknown_workflow", `This project has no workflow "${key}".`);
  });
  return [...new Set(ids)];
}

/** What a key makes belongs to the person who answers for that key. */
export async function madeBy(actor: Actor): Promise<{ createdBy: string; ownerId: string | null }> {
  const createdBy = actor.name;
  if (actor.kind !== "key") return { createdBy, ownerId: actor.kind === "user" ? actor.id : null };
  const key = await prisma().apiKey.findUnique({ where: { id: actor.id } });
  return { createdBy, ownerId: key?.ownerId ?? null };
}

/** Revokes each key that a departing admin answers for, or hands it on. It refuses unless each is decided. */
export async function settleKeysOf(
  actor: Actor,
  transaction: Transaction,
  owned: { projectId: string; ownerId: string },
  decide: (keyId: string) => "keep" | "revoke" | undefined,
): Promise<void> {
  const rows = await transaction.apiKey.findMany({ where: owned, orderBy: { createdAt: "asc" } });
  const code = "keys_undecided";
  const undecided = rows
    .filter(({ id }) => !decide(id))
    .map(({ id, name, hint, role }) => {
      return { code, message: `${name} (${role}, ending in ${hint})`, node_id: null, path: id };
    });
  if (undecided.length > 0) {
    const message =
      "This member made keys, and may still hold them. Name each in keep_keys or revoke_keys. Nothing was changed.";
    throw new RequestError(409, code, message, undecided);
  }
  const heir = actor.kind === "user" && actor.id !== owned.ownerId ? actor.id : null;
  for (const row of rows) {
    const where = { id: row.id };
    const isKept = decide(row.id) === "keep";
    if (isKept) await transaction.apiKey.updateMany({ where, data: { ownerId: heir } });
    else await transaction.apiKey.deleteMany({ where });
    await recordChange(actor, changeOf(row, isKept ? "key.kept" : "key.revoked"), transaction);
  }
}

/** The runs that it started go on. */
export async function revokeKey(actor: Actor, id: string): Promise<void> {
  const row = isPossibleId(id) && (await prisma().apiKey.findUnique({ where: { id } }));
  if (!row) throw notFound("key");
  await authorize(actor, row.projectId, "admin", "key");
  await prisma().$transaction(async (transaction) => {
    const { count } = await transaction.apiKey.deleteMany({ where: { id } });
    if (count === 0) throw notFound("key");
    await recordChange(actor, changeOf(row, "key.revoked"), transaction);
  });
}

function changeOf(row: ApiKey, action: AuditedChange["action"]): AuditedChange {
  const { id, name, projectId, role, actAsUser, workflows, expiresAt } = row;
  const details = {
    ...{ role, act_as_user: actAsUser },
    ...(workflows.length > 0 && { workflows }),
    ...(expiresAt && { expires_at: expiresAt.toISOString() }),
  };
  return { projectId, action, subject: { id, name }, details };
}

function toView(row: ApiKey): KeyView {
  return {
    id: row.id,
    project_id: row.projectId,
    name: row.name,
    role: row.role,
    act_as_user: row.actAsUser,
    workflows: row.workflows.length > 0 ? row.workflows : null,
    expires_at: row.expiresAt?.toISOString() ?? null,
    hint: row.hint,
    created_by: row.createdBy,
    created_at: row.createdAt.toISOString(),
    last_used_at: row.lastUsedAt?.toISOString() ?? null,
  };
}
