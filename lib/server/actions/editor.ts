"use server";

import { browseTools } from "@/lib/ai/mcp/browse";
import { RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { Stubs } from "@/lib/core/run";
import { startExecution } from "@/lib/features/executions/start";
import { publishWorkflow, unpublishWorkflow } from "@/lib/features/publishing/publishing";
import { testWorkflow } from "@/lib/features/testing/test-workflow";
import { rotateTrigger, switchTrigger } from "@/lib/features/triggers/triggers";
import type { WorkflowView } from "@/lib/projects/views";
import { createWorkflow, getWorkflow } from "@/lib/projects/workflows";
import { action, keyedAction, startingAction } from "./action";
import { browserTimeZone } from "./time-zone";

// Drafts travel as JSON text, which keeps every key as it is.

export const saveCopy = keyedAction(async (actor, projectId: string, draftText: string) =>
  factsOf(await createWorkflow(actor, projectId, parseDraft(draftText))),
);

export const publish = action(async (actor, workflowId: string, request: unknown) => {
  const { warnings } = await publishWorkflow(actor, workflowId, request);
  return { ...factsOf(await getWorkflow(actor, workflowId)), warnings };
});

export const unpublish = action(async (actor, workflowId: string) => {
  await unpublishWorkflow(actor, workflowId);
  return factsOf(await getWorkflow(actor, workflowId));
});

export const startTestRun = startingAction(
  async (actor, idempotencyKey, workflowId: string, input: JsonObject, pins: Stubs) => {
    const timezone = await browserTimeZone();
    const request = { input, draft: true, pinned_outputs: pins, timezone };
    const options = { trigger: "editor" as const, idempotencyKey };
    return { id: (await startExecution(actor, workflowId, request, options)).id };
  },
);

export const runTests = action((actor, workflowId: string, request: { name?: string }) =>
  testWorkflow(actor, workflowId, request),
);

export const listMcpTools = action((actor, projectId: string, server: JsonObject) =>
  browseTools(actor, projectId, server),
);

export const setTriggerEnabled = action(
  (actor, workflowId: string, triggerId: string, enabled: boolean) =>
    switchTrigger(actor, workflowId, triggerId, { enabled }),
);

export const rotateAddress = keyedAction((actor, workflowId: string, triggerId: string) =>
  rotateTrigger(actor, workflowId, triggerId),
);

function parseDraft(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new RequestError(400, "malformed_document", "The draft is not valid JSON.");
  }
}

/** The editor has the draft already, and it may be megabytes long. */
function factsOf({ draft, ...facts }: WorkflowView): Omit<WorkflowView, "draft"> {
  return facts;
}
