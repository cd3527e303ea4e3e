import type { Actor } from "@/lib/access/actor";
import { authorizeInstanceAdmin, authorizeProject } from "@/lib/access/authorize";
import { closedObject, parseRequest, plainText } from "@/lib/contract/parse";
import { prisma } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { engine } from "@/lib/executions/engine";
import { forgetLocalCopy } from "@/lib/files/local-copy";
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

function projectsOf(actor: Actor): Prisma.ProjectWhereInput {
  if (actor.kind === "key") return { id: actor.projectId };
  return actor.instanceAdmin ? {} : { members: { some: { userId: actor.id } } };
}

export async function listProjects(actor: Actor): Promise<ProjectView[]> {
  const where = projectsOf(actor);
  const rows = await prisma().project.findMany({ where, include, orderBy: { createdAt: "asc" } });
  return rows.map(toView);
}

export async function getProject(actor: Actor, id: string): Promise<ProjectView> {
  await authorizeProject(actor, id, "member");
  return toView(await prisma().project.findUniqueOrThrow({ where: { id }, include }));
}

export async function createProject(actor: Actor, body: unknown): Promise<ProjectView> {
  authorizeInstanceAdmin(actor);
  const data = parseRequest(projectSchema, body);
  return toView(await prisma().project.create({ data, include }));
}

export async function renameProject(actor: Actor, id: string, body: unknown): Promise<ProjectView> {
  await authorizeProject(actor, id, "admin");
  const data = parseRequest(projectSchema, body);
  return toView(await prisma().project.update({ where: { id }, data, include }));
}

/** Deletes the project with its workflows, connections and runs. */
export async function deleteProject(actor: Actor, id: string): Promise<void> {
  await authorizeProject(actor, id, "admin");
  await engine().eraseProjectRuns(id);
  const files = await prisma().file.findMany({ where: { projectId: id }, select: { id: true } });
  await prisma().project.deleteMany({ where: { id } });
  for (const file of files) await forgetLocalCopy(file.id);
}
