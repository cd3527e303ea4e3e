import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor, requireRole } from "@/app/session";
import type { Beginning } from "@/components/projects/first-steps";
import { WorkflowList } from "@/components/projects/workflow-list";
import { listConnections } from "@/lib/ai/models/connections";
import { listChatWorkflows } from "@/lib/features/conversations/workflows";
import { listWorkflows } from "@/lib/features/publishing/workflow-list";
import type { Actor } from "@/lib/platform/access/actor";
import { settings } from "@/lib/platform/settings/settings";
import { listTemplates } from "@/lib/projects/templates";
import type { WorkflowSummary } from "@/lib/projects/views";

export const metadata: Metadata = { title: "Workflows" };

/** A project with more workflows than this has found its way, with or without a front door. */
const FIRST_WORKFLOWS = 5;

export default async function WorkflowsPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const workflows = await orNotFound(listWorkflows(actor, projectId));
  const canBuild = (await requireRole(projectId)) !== "member";
  return (
    <WorkflowList
      projectId={projectId}
      workflows={workflows}
      chatIds={(await listChatWorkflows(actor, projectId)).map(({ id }) => id)}
      canBuild={canBuild}
      beginning={canBuild ? await beginningOf(actor, projectId, workflows) : null}
      limits={settings().limits}
    />
  );
}

async function beginningOf(
  actor: Actor,
  projectId: string,
  workflows: WorkflowSummary[],
): Promise<Beginning | null> {
  if (workflows.length > FIRST_WORKFLOWS) return null;
  const hasModel =
    Boolean(settings().openai) ||
    (await listConnections(actor, projectId)).some(({ kind }) => kind === "chat");
  const published = workflows.filter((it) => it.published_version !== null);
  const frontDoors = published.filter((it) => it.has_super_agent).length;
  if (hasModel && frontDoors > 0 && published.length > frontDoors) return null;
  const template = (await listTemplates()).find(({ id }) => id === "front-door");
  return template ? { hasModel, frontDoor: template.document } : null;
}
