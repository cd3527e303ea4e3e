import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { isKeptKey, type Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import {
  authorize,
  authorizeInstanceAdmin,
  authorizeProject,
} from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { findHandler, setHandler } from "./failure-handler";
import { partPublished } from "./open-to";
import type { ProjectView } from "./views";

export const projectSchema = closedObject({ name: plainText(200).trim().min(1) });

export const projectChangeSchema = closedObject({
  name: projectSchema.shape.name.optional(),
  on_failure_workflow_id: plainText(100).min(1).nullish(),
}).refine((change) => Object.keys(change).length > 0, "Give a name or an on_failure_workflow_id.");

const include = { _count: { select: { workflows: true } }, onFailure: true } as const;

type ProjectRow = Prisma.ProjectGetPayload<{ include: typeof include }>;

function toView({ id, name, createdAt, _count, onFailure }: ProjectRow): ProjectView {
  return {
    id,
    name,
    workflow_count: _count.workflows,
    on_failure_workflow_id: onFailure?.workflowId ?? null,
    on_failure_problem: onFailure?.problem ?? null,
    created_at: createdAt.toISOString(),
  };
}

/** It leaves out the workflows that the actor may not know of. */
async function viewFor(actor: Actor, row: ProjectRow): Promise<ProjectView> {
  if (!isKeptKey(actor) && (await authorize(actor, row.id, "member")) !== "member")
    return toView(row);
  const { open } = await partPublished(actor, row.id);
  return { ...toView({ ...row, onFailure: null }), workflow_count: open.length };
}

function projectsOf(actor: Actor): Prisma.ProjectWhereInput {
  if (actor.kind === "key") return { id: actor.projectId };
  return actor.instanceAdmin ? {} : { members: { some: { userId: actor.id } } };
}

export async function listProjects(actor: Actor): Promise<ProjectView[]> {
  const where = projectsOf(actor);
  const rows = await prisma().project.findMany({ where, include, orderBy: { createdAt: "asc" } });
  return Promise.all(rows.map((row) => viewFor(actor, row)));
}

export async function getProject(actor: Actor, id: string): Promise<ProjectView> {
  await authorizeProject(actor, id, "member");
  return viewFor(actor, await prisma().project.findUniqueOrThrow({ where: { id }, include }));
}

export async function createProject(actor: Actor, body: unknown): Promise<ProjectView> {
  authorizeInstanceAdmin(actor);
  const data = parseRequest(projectSchema, body);
  return toView(await prisma().project.create({ data, include }));
}

export async function updateProject(actor: Actor, id: string, body: unknown): Promise<ProjectView> {
  await authorizeProject(actor, id, "admin");
  const { name, on_failure_workflow_id: key } = parseRequest(projectChangeSchema, body);
  const handler = key ? await findHandler(id, key) : null;
  return prisma().$transaction(async (transaction) => {
    if (key !== undefined) await setHandler(actor, id, handler, transaction);
    const before = await transaction.project.findUniqueOrThrow({ where: { id } });
    if (name !== undefined && name !== before.name) {
      const change = {
        projectId: id,
        subject: { id, name },
        details: { previous_name: before.name },
      };
      await recordChange(actor, { ...change, action: "project.renamed" }, transaction);
    }
    return toView(await transaction.project.update({ where: { id }, data: { name }, include }));
  });
}
