import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { orNotFound, requireActor, requireRole } from "@/app/session";
import { NextSteps } from "@/components/run/next-steps";
import { NotRunnable } from "@/components/run/not-runnable";
import { RunScreen } from "@/components/run/run-screen";
import { RequestError } from "@/lib/contract/errors";
import { findFrontDoor } from "@/lib/projects/example";
import { getPublishedWorkflow } from "@/lib/projects/publishing";
import type { PublishedWorkflowView } from "@/lib/projects/views";
import { startRunAction, stopRunAction } from "./actions";

interface RunPageProps {
  params: Promise<{ projectId: string; workflowId: string }>;
}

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

export async function generateMetadata({ params }: RunPageProps): Promise<Metadata> {
  const workflow = await loadWorkflow((await params).workflowId);
  return { title: workflow instanceof RequestError ? "Run" : workflow.name };
}

export default async function RunPage({ params }: RunPageProps): Promise<ReactNode> {
  const { projectId, workflowId } = await params;
  const canBuild = (await requireRole(projectId)) !== "member";
  const workflow = await loadWorkflow(workflowId);
  if (workflow instanceof RequestError) {
    const editorHref = canBuild ? `/projects/${projectId}/workflows/${workflowId}` : null;
    return <NotRunnable reason={workflow.message} editorHref={editorHref} />;
  }
  if (workflow.project_id !== projectId) notFound();
  const frontDoor = await findFrontDoor(await requireActor());
  return (
    <RunScreen
      workflow={workflow}
      canBuild={canBuild}
      actions={{ start: startRunAction, stop: stopRunAction }}
    >
      {frontDoor?.workflow_id === workflow.id && <NextSteps projectId={projectId} />}
    </RunScreen>
  );
}
