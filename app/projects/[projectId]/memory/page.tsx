import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { requireRole } from "@/app/session";
import { MemoryScreen } from "@/components/memory/memory-screen";

export const metadata: Metadata = { title: "Memory" };

export default async function MemoryPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const { projectId } = await params;
  const isAdmin = (await requireRole(projectId)) === "admin";
  return <MemoryScreen projectId={projectId} isAdmin={isAdmin} />;
}
