import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { RunList } from "@/components/debugger/list/run-list";
import { authorizeProject } from "@/lib/platform/access/authorize";

export const metadata: Metadata = { title: "Runs" };

export default async function RunsPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const role = await orNotFound(authorizeProject(actor, projectId, "member"));
  return <RunList projectId={projectId} role={role} />;
}
