"use server";

import { runActionAndRefresh } from "@/app/action";
import type { ActionResult } from "@/components/api";
import { deleteProject } from "@/lib/features/publishing/delete-project";
import { createProject, renameProject } from "@/lib/projects/projects";
import type { ProjectView } from "@/lib/projects/views";

export async function createProjectAction(name: string): Promise<ActionResult<ProjectView>> {
  return runActionAndRefresh((actor) => createProject(actor, { name }));
}

export async function renameProjectAction(
  id: string,
  name: string,
): Promise<ActionResult<ProjectView>> {
  return runActionAndRefresh((actor) => renameProject(actor, id, { name }));
}

export async function deleteProjectAction(id: string): Promise<ActionResult<void>> {
  return runActionAndRefresh((actor) => deleteProject(actor, id));
}
