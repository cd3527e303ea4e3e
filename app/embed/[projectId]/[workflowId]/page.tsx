import type { Metadata, Viewport } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { EmbedScreen } from "@/components/embed/embed-screen";
import { framingOrigins } from "@/lib/features/embed/frame";
import { settings } from "@/lib/platform/settings/settings";

export const metadata: Metadata = { title: "Chat", robots: "noindex" };

export const viewport: Viewport = { interactiveWidget: "resizes-content" };

/** Anybody may load it, so it holds nothing of the workflow. The rest is read with a token. */
export default async function EmbedPage({
  params,
}: ProjectPageProps<"workflowId">): Promise<ReactNode> {
  const { projectId, workflowId } = await params;
  if ((await framingOrigins(projectId, workflowId)).length === 0) notFound();
  const { fileBytes } = settings().limits;
  return <EmbedScreen projectId={projectId} workflowId={workflowId} fileBytes={fileBytes} />;
}
