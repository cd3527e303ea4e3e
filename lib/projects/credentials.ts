import { invalid, notFound, RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { jsonObject, parseRequest } from "@/lib/core/parse";
import type { Actor, Role } from "@/lib/platform/access/actor";
import { changedNames, recordChange, type AuditedChange } from "@/lib/platform/access/audit";
import { authorize, authorizeProject, isPossibleId } from "@/lib/platform/access/authorize";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Credential as CredentialRow } from "@/lib/platform/db/generated/client";
import {
  CREDENTIAL_SCHEMAS,
  credentialTypeSchema,
  reachesFurther,
  SECRET_FIELDS,
  type Credential,
  type CredentialType,
} from "@/lib/platform/egress/credential-schema";
import { columnsOf, credentialOf } from "@/lib/platform/egress/stored-credential";
import { refuseBreakingRename, refuseIfInUse } from "./in-use";
import { changeProject } from "./revision";
import type { CredentialView } from "./settings-views";

export async function listCredentials(actor: Actor, projectId: string): Promise<CredentialView[]> {
  const role = await authorizeProject(actor, projectId, "builder");
  const rows = await prisma().credential.findMany({
    where: { projectId },
    orderBy: { name: "asc" },
  });
  return rows.map((row) => viewOf(row, role));
}

export async function getCredential(actor: Actor, id: string): Promise<CredentialView> {
  const row = await findCredential(prisma(), id);
  return viewOf(row, await authorize(actor, row.projectId, "builder", "credential"));
}

export async function createCredential(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<CredentialView> {
  await authorizeProject(actor, projectId, "admin");
  const credential = parseCredential(body);

  return changeProject(projectId, async (transaction) => {
    await refuseTakenName(transaction, projectId, credential.name);
    const data = { projectId, ...columnsOf(credential, projectId) };
    const row = await transaction.credential.create({ data });
    await recordChange(actor, changeOf(row, "created"), transaction);
    return viewOf(row, "admin");
  });
}

/** A field that is left out stays, unless the type changes. */
export async function updateCredential(
  actor: Actor,
  id: string,
  body: unknown,
): Promise<CredentialView> {
  const projectId = await authorizeChange(actor, id);
  const update = parseRequest(jsonObject, body);

  return changeProject(projectId, async (transaction) => {
    // Read under the project's lock, or a secret could be written back beside newer origins.
    const before = credentialOf(await findCredential(transaction, id));
    const after = applyUpdate(before, update);
    if (after.name !== before.name) {
      await refuseTakenName(transaction, projectId, after.name);
      await refuseBreakingRename(transaction, { projectId, kind: "credential", name: before.name });
    }
    const data = columnsOf(after, projectId);
    const row = await transaction.credential.update({ where: { id }, data });
    const changed = changedNames(before, after);
    if (changed.length > 0)
      await recordChange(actor, changeOf(row, "updated", { changed }), transaction);
    return viewOf(row, "admin");
  });
}

export async function deleteCredential(actor: Actor, id: string, force = false): Promise<void> {
  const projectId = await authorizeChange(actor, id);

  await changeProject(projectId, async (transaction) => {
    const row = await findCredential(transaction, id);
    if (!force)
      await refuseIfInUse(transaction, { projectId, kind: "credential", id, name: row.name });
    await transaction.credential.delete({ where: { id } });
    await recordChange(actor, changeOf(row, "deleted"), transaction);
  });
}

function changeOf(row: CredentialRow, event: string, more: JsonObject = {}): AuditedChange {
  const { id, name, projectId, type, origins } = row;
  const details = { type, origins, ...more };
  return { projectId, action: `credential.${event}`, subject: { id, name }, details };
}

function parseCredential(body: unknown): Credential {
  const { type } = parseRequest(credentialTypeSchema, body);
  return parseRequest<Credential>(CREDENTIAL_SCHEMAS[type], body);
}

/** A secret goes somewhere new only at the word of someone who knows it. */
function applyUpdate(before: Credential, update: JsonObject): Credential {
  const { name, origins, type = before.type } = { ...before, ...update };
  // The origin of a database or a mail server is that of its address.
  const kept = "url" in before ? { name } : { name, origins };
  if (type !== before.type) return parseCredential({ ...kept, ...update });
  const after = parseCredential({ ...before, ...update });
  if (!reachesFurther(before, after)) return after;

  const saved: JsonObject = before;
  const problems = SECRET_FIELDS.filter((field) => saved[field] && !update[field]).map((path) => ({
    code: "secret_needed",
    message: `${path} must be entered again, because it would go to a new address.`,
    node_id: null,
    path,
  }));
  if (problems.length > 0) throw invalid("invalid_request", "The request is not valid", problems);
  return after;
}

function viewOf(row: CredentialRow, role: Role): CredentialView {
  return {
    id: row.id,
    project_id: row.projectId,
    name: row.name,
    type: row.type as CredentialType,
    origins: row.origins,
    ...(role === "admin" && (row.options as object)),
    created_at: row.createdAt.toISOString(),
    updated_at: row.updatedAt.toISOString(),
  };
}

/** Gives the id of the credential's project. */
async function authorizeChange(actor: Actor, id: string): Promise<string> {
  const { projectId } = await findCredential(prisma(), id);
  await authorize(actor, projectId, "admin", "credential");
  return projectId;
}

async function findCredential(transaction: Transaction, id: string): Promise<CredentialRow> {
  const row = isPossibleId(id) && (await transaction.credential.findUnique({ where: { id } }));
  if (!row) throw notFound("credential");
  return row;
}

async function refuseTakenName(
  transaction: Transaction,
  projectId: string,
  name: string,
): Promise<void> {
  if ((await transaction.credential.count({ where: { projectId, name } })) === 0) return;
  const message = `The project already has a credential named "${name}".`;
  throw new RequestError(409, "duplicate_name", message, [
    { code: "duplicate_name", message, node_id: null, path: "name" },
  ]);
}
