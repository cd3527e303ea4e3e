"use server";

import { runActionAndRefresh } from "@/app/action";
import type { ActionResult } from "@/components/api";
import type { JsonObject } from "@/lib/core/json";
import { importWorkflows } from "@/lib/features/transfer/import";
import type { ImportReport, ImportRequest } from "@/lib/features/transfer/shapes";
import { createWorkflow, deleteWorkflow } from "@/lib/projects/workflows";

/** Gives the new id. */
export async function createWorkflowAction(
  projectId: string,
  document: JsonObject,
): Promise<ActionResult<string>> {
  return runActionAndRefresh(
    async (actor) => (await createWorkflow(actor, projectId, document)).id,
  );
}

export async function deleteWorkflowAction(id: string): Promise<ActionResult<void>> {
  return runActionAndRefresh((actor) => deleteWorkflow(actor, id));
}

export async function importWorkflowsAction(
  projectId: string,
  request: ImportRequest,
): Promise<ActionResult<ImportReport>> {
  return runActionAndRefresh((actor) => importWorkflows(actor, projectId, request));
}
