import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireRole } from "@/app/session";
import { InboxScreen } from "@/components/tasks/inbox-screen";

export const metadata: Metadata = { title: "Tasks" };

interface InboxPageProps {
  params: Promise<{ projectId: string }>;
}

export default async function InboxPage({ params }: InboxPageProps): Promise<ReactNode> {
  const { projectId } = await params;
  await requireRole(projectId);
  return <InboxScreen projectId={projectId} />;
}
