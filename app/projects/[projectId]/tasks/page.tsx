import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { requireRole } from "@/app/session";
import { InboxScreen } from "@/components/tasks/inbox-screen";

export const metadata: Metadata = { title: "Tasks" };

export default async function InboxPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const { projectId } = await params;
  await requireRole(projectId);
  return <InboxScreen projectId={projectId} />;
}
