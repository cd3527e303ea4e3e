import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { GapsScreen } from "@/components/gaps/gaps-screen";
import { authorizeProject } from "@/lib/platform/access/authorize";

export const metadata: Metadata = { title: "Gaps" };

export default async function GapsPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const { projectId } = await params;
  await orNotFound(authorizeProject(await requireActor(), projectId, "builder"));
  return <GapsScreen projectId={projectId} />;
}
