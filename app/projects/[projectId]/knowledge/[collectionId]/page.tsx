import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor, requireRole } from "@/app/session";
import { CollectionScreen } from "@/components/knowledge/collection-screen";
import { getCollection } from "@/lib/ai/knowledge/store/collections";

export const metadata: Metadata = { title: "Knowledge" };

export default async function CollectionPage({
  params,
}: ProjectPageProps<"collectionId">): Promise<ReactNode> {
  const { projectId, collectionId } = await params;
  const collection = await orNotFound(getCollection(await requireActor(), collectionId));
  if (collection.project_id !== projectId) notFound();
  const isAdmin = (await requireRole(projectId)) === "admin";
  return <CollectionScreen initial={collection} isAdmin={isAdmin} />;
}
