"use server";

import { refresh } from "next/cache";
import { runAction } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { createProject, deleteProject, renameProject } from "@/lib/projects/projects";
import type { ProjectView } from "@/lib/projects/views";

export async function createProjectAction(name: string): Promise<ActionResult<ProjectView>> {
  return runAction((actor) => createProject(actor, { name })).finally(refresh);
}

export async function renameProjectAction(
  id: string,
  name: string,
): Promise<ActionResult<ProjectView>> {
  return runAction((actor) => renameProject(actor, id, { name })).finally(refresh);
}

export async function deleteProjectAction(id: string): Promise<ActionResult<void>> {
  return runAction((actor) => deleteProject(actor, id)).finally(refresh);
}
