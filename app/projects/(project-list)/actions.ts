"use server";

import { keyedAction, refreshingAction } from "@/app/action";
import { deleteProject } from "@/lib/features/publishing/delete-project";
import { createProject, renameProject } from "@/lib/projects/projects";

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
