import type { Metadata } from "next";
import type { ReactNode } from "react";
import { orNotFound, requireActor } from "@/app/session";
import { RunList } from "@/components/debugger/list/run-list";
import { getProject } from "@/lib/projects/projects";

export const metadata: Metadata = { title: "Runs" };

interface RunsPageProps {
  params: Promise<{ projectId: string }>;
}

export default async function RunsPage({ params }: RunsPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const project = await orNotFound(getProject(actor, (await params).projectId));
  return <RunList projectId={project.id} />;
}
