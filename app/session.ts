import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { OwnProject } from "@/components/shell/own-project";
import { RequestError } from "@/lib/core/errors";
import { hasAccounts } from "@/lib/platform/access/accounts";
import type { Role, UserActor } from "@/lib/platform/access/actor";
import { authorize, authorizeProject } from "@/lib/platform/access/authorize";
import { ownPath } from "@/lib/platform/access/own-path";
import { actorFromSession } from "@/lib/platform/access/session";
import { listProjects } from "@/lib/projects/projects";

/** Looked up once a request, however many layouts and pages ask. */
export const currentActor = cache(async (): Promise<UserActor | null> =>
  actorFromSession(await headers()),
);

/** Every page calls this itself: Next does not run a layout again when only its page changes. */
export async function requireActor(): Promise<UserActor> {
  const actor = await currentActor();
  if (actor) return actor;
  if (!(await hasAccounts())) redirect("/setup");
  const next = ownPath((await headers()).get("x-switchboard-path"));
  redirect(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
}

/** The user's role in a project, which tells a page what to offer. It authorises nothing else. */
export const requireRole = cache(async (projectId: string): Promise<Role> =>
  orNotFound(authorizeProject(await requireActor(), projectId, "member")),
);

export async function listOwnProjects(): Promise<OwnProject[]> {
  const actor = await requireActor();
  const projects = await listProjects(actor);
  return Promise.all(
    projects.map(async (it) => ({ ...it, role: await authorize(actor, it.id, "member") })),
  );
}

/** Shows the not-found page for what does not exist, and for what this user may not see. */
export async function orNotFound<Value>(read: Promise<Value>): Promise<Value> {
  try {
    return await read;
  } catch (error) {
    if (error instanceof RequestError && (error.status === 404 || error.status === 403)) notFound();
    throw error;
  }
}

export async function unlessRefused<Value>(read: Promise<Value>): Promise<Value | null> {
  try {
    return await read;
  } catch (error) {
    if (error instanceof RequestError) return null;
    throw error;
  }
}
