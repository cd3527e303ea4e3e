import type { ReactNode } from "react";
import { requireRole } from "@/app/session";
import { SettingsNavigation } from "@/components/settings/settings-navigation";

interface SettingsLayoutProps {
  params: Promise<{ projectId: string }>;
  children: ReactNode;
}

export default async function SettingsLayout({
  params,
  children,
}: SettingsLayoutProps): Promise<ReactNode> {
  const { projectId } = await params;
  const canBuild = (await requireRole(projectId)) !== "member";
  return (
    <>
      {canBuild && <SettingsNavigation projectId={projectId} />}
      {children}
    </>
  );
}
