import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { KeyList } from "@/components/members/key-list";
import { listKeys } from "@/lib/platform/access/keys";

export const metadata: Metadata = { title: "Keys" };

export default async function KeysPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  return <KeyList projectId={projectId} keys={await orNotFound(listKeys(actor, projectId))} />;
}
