import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { OverviewScreen } from "@/components/overview/overview-screen";
import { authorizeProject } from "@/lib/platform/access/authorize";

export const metadata: Metadata = { title: "Overview" };

export default async function OverviewPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const role = await orNotFound(authorizeProject(actor, projectId, "builder"));
  return <OverviewScreen projectId={projectId} seesEverybody={role === "admin"} />;
}
