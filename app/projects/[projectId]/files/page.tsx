import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { requireRole } from "@/app/session";
import { FilesScreen } from "@/components/files/files-screen";

export const metadata: Metadata = { title: "Files" };

export default async function FilesPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const { projectId } = await params;
  const role = await requireRole(projectId);
  return <FilesScreen projectId={projectId} role={role} />;
}
