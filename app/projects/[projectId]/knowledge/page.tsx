import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { CollectionList } from "@/components/knowledge/collection-list";
import { listCollections } from "@/lib/ai/knowledge/store/collections";

export const metadata: Metadata = { title: "Knowledge" };

export default async function KnowledgePage({ params }: ProjectPageProps): Promise<ReactNode> {
  const { projectId } = await params;
  const collections = await orNotFound(listCollections(await requireActor(), projectId));
  return <CollectionList projectId={projectId} collections={collections} />;
}
