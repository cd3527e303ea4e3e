import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor, requireRole } from "@/app/session";
import { CredentialList } from "@/components/settings/credential-list";
import { listCredentials } from "@/lib/projects/credentials";

export const metadata: Metadata = { title: "Credentials" };

export default async function CredentialsPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  return (
    <CredentialList
      projectId={projectId}
      credentials={await orNotFound(listCredentials(actor, projectId))}
      canManage={(await requireRole(projectId)) === "admin"}
    />
  );
}
