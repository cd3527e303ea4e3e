import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor, requireRole } from "@/app/session";
import { editorAddress } from "@/components/addresses";
import { OwnMemory } from "@/components/memory/own-memory";
import { NextSteps } from "@/components/run/next-steps";
import { NotRunnable } from "@/components/run/not-runnable";
import { RunScreen } from "@/components/run/run-screen";
import { listMemories } from "@/lib/ai/memory/access";
import { RequestError } from "@/lib/core/errors";
import { listChatWorkflows } from "@/lib/features/conversations/workflows";
import { listWorkflows } from "@/lib/features/publishing/workflow-list";
import { findFrontDoor } from "@/lib/projects/example";
import { getPublishedWorkflow } from "@/lib/projects/versions";
import type { PublishedWorkflowView } from "@/lib/projects/views";

/** The workflow, or the refusal that says why it cannot run. */
const loadWorkflow = cache(
  async (workflowId: string): Promise<PublishedWorkflowView | RequestError> => {
    const actor = await requireActor();
    return orNotFound(getPublishedWorkflow(actor, workflowId)).catch((error: unknown) => {
      if (error instanceof RequestError) return error;
      throw error;
    });
  },
);

/** A memory outlives the Super Agent that wrote it, and must still be within reach. */
async function mayRemember({ id, project_id }: PublishedWorkflowView): Promise<boolean> {
  const actor = await requireActor();
  const workflows = await listWorkflows(actor, project_id);
  if (workflows.some((workflow) => workflow.id === id && workflow.has_super_agent)) return true;
  return (await listMemories(actor, project_id, { workflow_id: id, mine: "true" })).length > 0;
}

export async function generateMetadata({
  params,
}: ProjectPageProps<"workflowId">): Promise<Metadata> {
  const workflow = await loadWorkflow((await params).workflowId);
  return { title: workflow instanceof RequestError ? "Run" : workflow.name };
}

export default async function RunPage({
  params,
}: ProjectPageProps<"workflowId">): Promise<ReactNode> {
  const { projectId, workflowId } = await params;
  const canBuild = (await requireRole(projectId)) !== "member";
  const workflow = await loadWorkflow(workflowId);
  if (workflow instanceof RequestError) {
    const editorHref = canBuild ? editorAddress(projectId, workflowId) : null;
    return <NotRunnable reason={workflow.message} editorHref={editorHref} />;
  }
  if (workflow.project_id !== projectId) notFound();
  const [frontDoor, remembers, chatWorkflows] = await Promise.all([
    findFrontDoor(await requireActor()),
    mayRemember(workflow),
    listChatWorkflows(await requireActor(), projectId),
  ]);
  return (
    <RunScreen
      workflow={workflow}
      canBuild={canBuild}
      canChat={chatWorkflows.some(({ id }) => id === workflow.id)}
    >
      {remembers && <OwnMemory projectId={projectId} workflowId={workflow.id} />}
      {frontDoor?.workflow_id === workflow.id && <NextSteps projectId={projectId} />}
    </RunScreen>
  );
}
