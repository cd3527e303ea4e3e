import type { Metadata } from "next";
import type { ReactNode } from "react";
import { orNotFound, requireActor, requireRole } from "@/app/session";
import { WorkflowList } from "@/components/projects/workflow-list";
import { listChatWorkflows } from "@/lib/conversations/workflows";
import { listWorkflows } from "@/lib/projects/workflow-list";
import { settings } from "@/lib/settings/settings";
import { createWorkflowAction, deleteWorkflowAction } from "./actions";

export const metadata: Metadata = { title: "Workflows" };

interface WorkflowsPageProps {
  params: Promise<{ projectId: string }>;
}

export default async function WorkflowsPage({ params }: WorkflowsPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  return (
    <WorkflowList
      projectId={projectId}
      workflows={await orNotFound(listWorkflows(actor, projectId))}
      chatIds={(await listChatWorkflows(actor, projectId)).map(({ id }) => id)}
      canBuild={(await requireRole(projectId)) !== "member"}
      limits={settings().limits}
      actions={{ create: createWorkflowAction, remove: deleteWorkflowAction }}
    />
  );
}
