import { invalid, notFound, RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import type { Actor, Role } from "@/lib/platform/access/actor";
import { changedNames, recordChange, type AuditedChange } from "@/lib/platform/access/audit";
import { authorize, authorizeProject, isPossibleId } from "@/lib/platform/access/authorize";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import type { Connection } from "@/lib/platform/db/generated/client";
import { connectionInputSchema, connectionUpdateSchema } from "@/lib/projects/connection-schema";
import { refuseBreakingRename, refuseIfInUse } from "@/lib/projects/in-use";
import { changeProject } from "@/lib/projects/revision";
import type { ConnectionView } from "@/lib/projects/settings-views";
import {
  applyUpdate,
  columnsOf,
  NEW_CONNECTION,
  optionsOf,
  stateOf,
  viewOf,
} from "@/lib/projects/stored-connection";
import { dropAsFallback, resolveFallback } from "./fallback-links";

const OLDEST_FIRST = [{ createdAt: "asc" as const }, { id: "asc" as const }];

export async function listConnections(actor: Actor, projectId: string): Promise<ConnectionView[]> {
  await authorizeProject(actor, projectId, "builder");
  const rows = await prisma().connection.findMany({ where: { projectId }, orderBy: OLDEST_FIRST });
  return rows.map(viewOf);
}

export async function getConnection(actor: Actor, id: string): Promise<ConnectionView> {
  return viewOf(await authorizeConnection(actor, id, "builder"));
}

export async function createConnection(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<ConnectionView> {
  await authorizeProject(actor, projectId, "admin");
  const input = parseRequest(connectionInputSchema, body);
  const wanted = applyUpdate(NEW_CONNECTION, input, actor.instanceAdmin);

  return changeProject(projectId, async (transaction) => {
    await refuseTakenName(transaction, projectId, input.name);
    const peers = { projectId, kind: wanted.options.kind };
    const isFirst = (await transaction.connection.count({ where: peers })) === 0;
    if (input.default) await clearDefault(transaction, peers);
    const isDefault = isFirst || input.default === true;
    const state = await resolveFallback(transaction, { projectId }, wanted);
    const data = { projectId, name: input.name, isDefault, ...columnsOf(state, projectId) };
    const row = await transaction.connection.create({ data });
    await recordChange(actor, changeOf(row, "created"), transaction);
    return viewOf(row);
  });
}

export async function updateConnection(
  actor: Actor,
  id: string,
  body: unknown,
): Promise<ConnectionView> {
  const { projectId } = await authorizeConnection(actor, id, "admin");
  const update = parseRequest(connectionUpdateSchema, body);

  return changeProject(projectId, async (transaction) => {
    // Read again under the project's lock, or a key could be written back beside a newer address.
    const row = await findConnection(transaction, id);
    const wanted = applyUpdate(stateOf(row), update, actor.instanceAdmin);
    const state = await resolveFallback(transaction, row, wanted);
    if (state.options.api === "offline") await dropAsFallback(transaction, row);
    const { name = row.name, default: isDefault = row.isDefault } = update;
    if (name !== row.name) {
      await refuseTakenName(transaction, projectId, name);
      await refuseBreakingRename(transaction, { projectId, kind: "connection", name: row.name });
    }
    if (row.isDefault && !isDefault) throw defaultNeeded();
    if (isDefault && !row.isDefault) await clearDefault(transaction, row);
    const data = { name, isDefault, ...columnsOf(state, projectId) };
    const after = await transaction.connection.update({ where: { id }, data });
    const changed = changedNames(fieldsOf(row), fieldsOf(after));
    if (changed.length > 0)
      await recordChange(actor, changeOf(after, "updated", { changed }), transaction);
    return viewOf(after);
  });
}

/** When the default goes, the oldest connection of its kind takes its place. */
export async function deleteConnection(actor: Actor, id: string, force = false): Promise<void> {
  const { projectId } = await authorizeConnection(actor, id, "admin");

  await changeProject(projectId, async (transaction) => {
    const row = await findConnection(transaction, id);
    if (!force)
      await refuseIfInUse(transaction, { projectId, kind: "connection", id, name: row.name });
    await transaction.connection.delete({ where: { id } });
    await dropAsFallback(transaction, row);
    await recordChange(actor, changeOf(row, "deleted"), transaction);
    if (!row.isDefault) return;
    const heir = await transaction.connection.findFirst({
      where: { projectId, kind: row.kind },
      orderBy: OLDEST_FIRST,
    });
    if (!heir) return;
    await transaction.connection.update({ where: { id: heir.id }, data: { isDefault: true } });
  });
}

export async function authorizeConnection(
  actor: Actor,
  id: string,
  needed: Role,
): Promise<Connection> {
  const row = await findConnection(prisma(), id);
  await authorize(actor, row.projectId, needed, "connection");
  return row;
}

function fieldsOf(row: Connection): object {
  const { options, secrets, trusted } = stateOf(row);
  const { apiKey, headers } = secrets;
  return { name: row.name, default: row.isDefault, ...options, api_key: apiKey, headers, trusted };
}

/** Only the origin of its address, as a path or a query may hold a key. */
function changeOf(row: Connection, event: string, more: JsonObject = {}): AuditedChange {
  const { id, name, projectId } = row;
  const { api, model, base_url } = optionsOf(row);
  const details = { api, model, origin: base_url ? new URL(base_url).origin : null, ...more };
  return { projectId, action: `connection.${event}`, subject: { id, name }, details };
}

async function findConnection(transaction: Transaction, id: string): Promise<Connection> {
  const row = isPossibleId(id) && (await transaction.connection.findUnique({ where: { id } }));
  if (!row) throw notFound("connection");
  return row;
}

async function refuseTakenName(
  transaction: Transaction,
  projectId: string,
  name: string,
): Promise<void> {
  if ((await transaction.connection.count({ where: { projectId, name } })) === 0) return;
  const message = `The project already has a connection named "${name}".`;
  throw new RequestError(409, "duplicate_name", message);
}

async function clearDefault(
  transaction: Transaction,
  { projectId, kind }: Pick<Connection, "projectId" | "kind">,
): Promise<void> {
  await transaction.connection.updateMany({
    where: { projectId, kind },
    data: { isDefault: false },
  });
}

function defaultNeeded(): RequestError {
  const message = "A project keeps one default connection. Make another one the default instead.";
  return invalid("invalid_request", "The request is not valid", [
    { code: "invalid_value", message, node_id: null, path: "default" },
  ]);
}
