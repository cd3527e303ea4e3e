import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import type { Actor } from "@/lib/platform/access/actor";
import { recordChange } from "@/lib/platform/access/audit";
import {
  authorize,
  authorizeInstanceAdmin,
  authorizeProject,
} from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { partPublished } from "./open-to";
import type { ProjectView } from "./views";

export const projectSchema = closedObject({ name: plainText(200).trim().min(1) });

const include = { _count: { select: { workflows: true } } } as const;

interface ProjectRow {
  id: string;
  name: string;
  createdAt: Date;
  _count: { workflows: number };
}

function toView({ id, name, createdAt, _count }: ProjectRow): ProjectView {
  return { id, name, workflow_count: _count.workflows, created_at: createdAt.toISOString() };
}

/** The count leaves out the workflows that the actor may not know of. */
async function viewFor(actor: Actor, row: ProjectRow): Promise<ProjectView> {
  const isKept = actor.kind === "key" && actor.workflows !== null;
  if (!isKept && (await authorize(actor, row.id, "member")) !== "member") return toView(row);
  return { ...toView(row), workflow_count: (await partPublished(actor, row.id)).open.length };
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

export async function renameProject(actor: Actor, id: string, body: unknown): Promise<ProjectView> {
  await authorizeProject(actor, id, "admin");
  const data = parseRequest(projectSchema, body);
  return prisma().$transaction(async (transaction) => {
    const before = await transaction.project.findUniqueOrThrow({ where: { id } });
    if (before.name !== data.name) {
      const change = {
        projectId: id,
        subject: { id, ...data },
        details: { previous_name: before.name },
      };
      await recordChange(actor, { ...change, action: "project.renamed" }, transaction);
    }
    return toView(await transaction.project.update({ where: { id }, data, include }));
  });
}
