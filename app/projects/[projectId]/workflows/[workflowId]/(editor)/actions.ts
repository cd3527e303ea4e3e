"use server";

import { keyedAction, runAction, startingAction } from "@/app/action";
import { browserTimeZone } from "@/app/time-zone";
import type { ActionResult } from "@/components/api";
import type { PublishRequest } from "@/components/editor/editor-context";
import type { WorkflowFacts } from "@/components/editor/state/store";
import { browseTools } from "@/lib/ai/mcp/browse";
import type { McpTool } from "@/lib/ai/mcp/views";
import { RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { Stubs } from "@/lib/core/run";
import { cancelExecution } from "@/lib/features/executions/read";
import { startExecution } from "@/lib/features/executions/start";
import { publishWorkflow, unpublishWorkflow } from "@/lib/features/publishing/publishing";
import { testWorkflow } from "@/lib/features/testing/test-workflow";
import type { TestReport } from "@/lib/features/testing/views";
import { rotateTrigger, switchTrigger } from "@/lib/features/triggers/triggers";
import type { TriggerView } from "@/lib/features/triggers/views";
import type { WorkflowView } from "@/lib/projects/views";
import { createWorkflow, getWorkflow } from "@/lib/projects/workflows";

export const saveCopy = keyedAction(async (actor, projectId: string, draftText: string) =>
  factsOf(await createWorkflow(actor, projectId, parseDraft(draftText))),
);

export async function publish(
  workflowId: string,
  request: PublishRequest,
): Promise<ActionResult<WorkflowFacts>> {
  return runAction(async (actor) => {
    await publishWorkflow(actor, workflowId, request);
    return factsOf(await getWorkflow(actor, workflowId));
  });
}

export async function unpublish(workflowId: string): Promise<ActionResult<WorkflowFacts>> {
  return runAction(async (actor) => {
    await unpublishWorkflow(actor, workflowId);
    return factsOf(await getWorkflow(actor, workflowId));
  });
}

export const startTestRun = startingAction(
  async (actor, idempotencyKey, workflowId: string, input: JsonObject, pins: Stubs) => {
    const request = { input, draft: true, pinned_outputs: pins, timezone: await browserTimeZone() };
    const options = { trigger: "editor" as const, idempotencyKey };
    return { id: (await startExecution(actor, workflowId, request, options)).id };
  },
);

export async function runTests(
  workflowId: string,
  request: { name?: string },
): Promise<ActionResult<TestReport>> {
  return runAction((actor) => testWorkflow(actor, workflowId, request));
}

export async function stopRun(executionId: string): Promise<ActionResult<null>> {
  return runAction(async (actor) => {
    await cancelExecution(actor, executionId);
    return null;
  });
}

export async function listMcpTools(
  projectId: string,
  server: JsonObject,
): Promise<ActionResult<McpTool[]>> {
  return runAction((actor) => browseTools(actor, projectId, server));
}

export async function setTriggerEnabled(
  workflowId: string,
  triggerId: string,
  enabled: boolean,
): Promise<ActionResult<TriggerView>> {
  return runAction((actor) => switchTrigger(actor, workflowId, triggerId, { enabled }));
}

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
function factsOf(view: WorkflowView): WorkflowFacts {
  const facts: WorkflowFacts & Partial<WorkflowView> = { ...view };
  delete facts.draft;
  return facts;
}
