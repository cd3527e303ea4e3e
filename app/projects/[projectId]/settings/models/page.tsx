import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor, requireRole } from "@/app/session";
import { ConnectionList } from "@/components/settings/connection-list";
import { listConnections } from "@/lib/ai/models/connections";
import { describeEnvironmentModel } from "@/lib/projects/stored-connection";

export const metadata: Metadata = { title: "Models" };

export default async function ModelsPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  return (
    <ConnectionList
      projectId={projectId}
      connections={await orNotFound(listConnections(actor, projectId))}
      canManage={(await requireRole(projectId)) === "admin"}
      environmentModel={describeEnvironmentModel()}
    />
  );
}
