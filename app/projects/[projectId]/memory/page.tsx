import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireRole } from "@/app/session";
import { MemoryScreen } from "@/components/memory/memory-screen";
import { forgetMemoryAction } from "./actions";

export const metadata: Metadata = { title: "Memory" };

interface MemoryPageProps {
  params: Promise<{ projectId: string }>;
}

export default async function MemoryPage({ params }: MemoryPageProps): Promise<ReactNode> {
  const { projectId } = await params;
  const isAdmin = (await requireRole(projectId)) === "admin";
  return <MemoryScreen projectId={projectId} isAdmin={isAdmin} forget={forgetMemoryAction} />;
}
