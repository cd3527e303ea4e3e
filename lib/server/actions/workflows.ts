"use server";

import type { JsonObject } from "@/lib/core/json";
import { changeWorkflows } from "@/lib/features/publishing/bulk";
import { importWorkflows } from "@/lib/features/transfer/import";
import type { ImportRequest } from "@/lib/features/transfer/shapes";
import { createWorkflow, deleteWorkflow } from "@/lib/projects/workflows";
import { keyedAction, refreshingAction } from "./action";

/** Gives the new id. */
export const createWorkflowAction = keyedAction(
  async (actor, projectId: string, document: JsonObject) =>
    (await createWorkflow(actor, projectId, document)).id,
  { refreshes: true },
);

export const deleteWorkflowAction = refreshingAction((actor, id: string) =>
  deleteWorkflow(actor, id),
);

export const importWorkflowsAction = refreshingAction(
  (actor, projectId: string, request: ImportRequest) => importWorkflows(actor, projectId, request),
);

export const changeWorkflowsAction = refreshingAction((actor, projectId: string, body: unknown) =>
  changeWorkflows(actor, projectId, body),
);
