import type { ReactNode } from "react";
import type { ProjectLayoutProps } from "@/app/page-props";
import { requireRole } from "@/app/session";
import { SettingsNavigation } from "@/components/settings/settings-navigation";

export default async function SettingsLayout({
  params,
  children,
}: ProjectLayoutProps): Promise<ReactNode> {
  const { projectId } = await params;
  const canBuild = (await requireRole(projectId)) !== "member";
  return (
    <>
      {canBuild && <SettingsNavigation projectId={projectId} />}
      {children}
    </>
  );
}
