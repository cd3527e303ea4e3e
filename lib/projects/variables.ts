import { notFound, RequestError } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";
import { parseRequest } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { prisma, type Transaction } from "@/lib/platform/db/client";
import { refuseIfInUse } from "./in-use";
import { changeProject } from "./revision";
import type { Variable } from "./settings-views";
import {
  MOST_VARIABLES,
  variableInputSchema,
  variableNameSchema,
  variableUpdateSchema,
} from "./variables-schema";

/** What a run reads as `vars`. A name that the project does not have is left out. */
export async function loadVariables(
  projectId: string,
  names: string[] | "all",
): Promise<JsonObject> {
  const variables = await readVariables(projectId, names);
  return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
}

export async function listVariables(actor: Actor, projectId: string): Promise<Variable[]> {
  await authorizeProject(actor, projectId, "builder");
  return readVariables(projectId, "all");
}

export async function getVariable(
  actor: Actor,
  projectId: string,
  name: string,
): Promise<Variable> {
  await authorizeProject(actor, projectId, "builder");
  const [variable] = await readVariables(projectId, [name]);
  if (!variable) throw notFound("variable");
  return variable;
}

export async function createVariable(
  actor: Actor,
  projectId: string,
  body: unknown,
): Promise<Variable> {
  await authorizeProject(actor, projectId, "builder");
  const variable = parseRequest(variableInputSchema, body);

  return changeProject(projectId, async (transaction) => {
    const { name } = variable;
    if ((await transaction.variable.count({ where: { projectId, name } })) > 0) {
      const message = `The project already has a variable named "${name}".`;
      throw new RequestError(409, "duplicate_name", message, [
        { code: "duplicate_name", message, node_id: null, path: "name" },
      ]);
    }
    return store(actor, transaction, projectId, variable);
  });
}

/** Creates the variable if the project does not have it. */
export async function setVariable(
  actor: Actor,
  projectId: string,
  name: string,
  body: unknown,
): Promise<Variable> {
  await authorizeProject(actor, projectId, "builder");
  const { value } = parseRequest(variableUpdateSchema, body);
  const variable = parseRequest(variableInputSchema, { name, value });
  return changeProject(projectId, (transaction) => store(actor, transaction, projectId, variable));
}

export async function deleteVariable(
  actor: Actor,
  projectId: string,
  name: string,
  force = false,
): Promise<void> {
  await authorizeProject(actor, projectId, "builder");
  if (!isPossibleName(name)) throw notFound("variable");

  await changeProject(projectId, async (transaction) => {
    const { count } = await transaction.variable.deleteMany({ where: { projectId, name } });
    if (count === 0) throw notFound("variable");
    if (!force) await refuseIfInUse(transaction, { projectId, kind: "variable", name });
    const subject = { id: name, name };
    await recordChange(actor, { projectId, action: "variable.deleted", subject }, transaction);
  });
}

function isPossibleName(name: string): boolean {
  return variableNameSchema.safeParse(name).success;
}

async function readVariables(projectId: string, names: string[] | "all"): Promise<Variable[]> {
  const wanted = names === "all" ? undefined : { in: names.filter(isPossibleName) };
  if (wanted?.in.length === 0) return [];
  const rows = await prisma().variable.findMany({
    where: { projectId, name: wanted },
    orderBy: { name: "asc" },
  });
  return rows.map(({ name, value }) => ({ name, value: JSON.parse(value) as Json }));
}

async function store(
  actor: Actor,
  transaction: Transaction,
  projectId: string,
  variable: Variable,
): Promise<Variable> {
  const { name } = variable;
  const others = await transaction.variable.count({ where: { projectId, name: { not: name } } });
  if (others >= MOST_VARIABLES) {
    const message = `A project holds at most ${MOST_VARIABLES} variables. Delete one, or group several in an object.`;
    throw new RequestError(422, "limit_exceeded", message);
  }
  const value = JSON.stringify(variable.value);
  const where = { projectId_name: { projectId, name } };
  const before = await transaction.variable.findUnique({ where });
  if (before?.value === value) return variable;
  await transaction.variable.upsert({
    where,
    create: { projectId, name, value },
    update: { value },
  });
  const action = before ? "variable.updated" : "variable.created";
  await recordChange(actor, { projectId, action, subject: { id: name, name } }, transaction);
  return variable;
}
