import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { StoreScreen } from "@/components/settings/store-screen";
import { authorizeProject } from "@/lib/platform/access/authorize";

export const metadata: Metadata = { title: "Store" };

export default async function StorePage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  await orNotFound(authorizeProject(actor, projectId, "builder"));
  return <StoreScreen projectId={projectId} />;
}
