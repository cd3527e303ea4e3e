"use server";

import { deleteProject } from "@/lib/features/publishing/delete-project";
import { resumeInstance } from "@/lib/projects/hold";
import { createProject, updateProject } from "@/lib/projects/projects";
import { keyedAction, refreshingAction } from "./action";

export const createProjectAction = keyedAction(
  (actor, name: string) => createProject(actor, { name }),
  { refreshes: true },
);

export const renameProjectAction = refreshingAction((actor, id: string, name: string) =>
  updateProject(actor, id, { name }),
);

export const setFailureWorkflowAction = refreshingAction(
  (actor, id: string, workflowId: string | null) =>
    updateProject(actor, id, { on_failure_workflow_id: workflowId }),
);

export const deleteProjectAction = refreshingAction((actor, id: string) =>
  deleteProject(actor, id),
);

export const resumeInstanceAction = refreshingAction((actor) => resumeInstance(actor));
