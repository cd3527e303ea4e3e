import { notFound, RequestError } from "@/lib/core/errors";
import { prisma } from "@/lib/platform/db/client";
import { isKeptKey, type Actor, type KeyActor, type Role, type UserActor } from "./actor";

const RANKS = { member: 1, builder: 2, admin: 3 } as const;

export function isAtLeast(role: Role, needed: Role): boolean {
  return RANKS[role] >= RANKS[needed];
}

/**
 * Lets the actor through with the role that they hold, if it is at least `needed`.
 * To an outsider, the `thing` that they asked for does not exist.
 */
export async function authorize(
  actor: Actor,
  projectId: string,
  needed: Role,
  thing = "project",
): Promise<Role> {
  if (actor.kind === "instance" || actor.instanceAdmin) return "admin";
  const role = await roleIn(projectId, actor);
  if (!role) throw notFound(thing);
  if (!isAtLeast(role, needed)) {
    throw new RequestError(403, "forbidden", `This needs the ${needed} role in the project.`);
  }
  if (!isKeptKey(actor)) return role;
  // A run's steps list the project's workflows, and its children hold their documents.
  if (needed === "member" && thing === "execution") return "member";
  // Whatever else a builder or an admin can do would lead to the other workflows.
  if (needed === "member" || (needed === "builder" && thing === "workflow"))
    return role === "admin" ? "builder" : role;
  throw keptToWorkflows();
}

export function keptToWorkflows(): RequestError {
  const message = "This key is kept to some workflows, and this would reach beyond them.";
  return new RequestError(403, "forbidden", message);
}

async function roleIn(projectId: string, actor: UserActor | KeyActor): Promise<Role | undefined> {
  if (actor.kind === "key") return actor.projectId === projectId ? actor.role : undefined;
  if (actor.embed) return actor.embed.projectId === projectId ? "member" : undefined;
  const member = await prisma().member.findUnique({
    where: { projectId_userId: { projectId, userId: actor.id } },
    select: { role: true },
  });
  return member?.role;
}

/** `authorize`, for a project id that came from the caller and so may name nothing. */
export async function authorizeProject(
  actor: Actor,
  projectId: string,
  needed: Role,
): Promise<Role> {
  const exists =
    isPossibleId(projectId) && (await prisma().project.count({ where: { id: projectId } }));
  if (!exists) throw notFound("project");
  return authorize(actor, projectId, needed);
}

export function authorizeInstanceAdmin(actor: Actor): void {
  if (!actor.instanceAdmin) {
    throw new RequestError(403, "forbidden", "Only an instance admin may do this.");
  }
}

/** False for what could be neither an id nor a slug, which need not reach the database. */
export function isPossibleId(id: unknown): id is string {
  return typeof id === "string" && /^[\w.-]{1,100}$/.test(id);
}
