"use server";

import { deleteProject } from "@/lib/features/publishing/delete-project";
import { resumeInstance } from "@/lib/projects/hold";
import { createProject, renameProject } from "@/lib/projects/projects";
import { keyedAction, refreshingAction } from "./action";

export const createProjectAction = keyedAction(
  (actor, name: string) => createProject(actor, { name }),
  { refreshes: true },
);

export const renameProjectAction = refreshingAction((actor, id: string, name: string) =>
  renameProject(actor, id, { name }),
);

export const deleteProjectAction = refreshingAction((actor, id: string) =>
  deleteProject(actor, id),
);

export const resumeInstanceAction = refreshingAction((actor) => resumeInstance(actor));
