import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import type { ProjectLayoutProps } from "@/app/page-props";
import { listOwnProjects, requireActor } from "@/app/session";
import { AppFrame } from "@/components/shell/app-frame";
import { RoleProvider } from "@/components/shell/own-role";
import { ProjectBar } from "@/components/shell/project-bar";
import { usesPassword } from "@/lib/platform/access/accounts";
import { HoldNotice } from "../hold-notice";

export default async function ProjectLayout({
  params,
  children,
}: ProjectLayoutProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const projects = await listOwnProjects();
  const project = projects.find(({ id }) => id === projectId) ?? notFound();
  return (
    <AppFrame
      user={actor}
      usesPassword={await usesPassword(actor.id)}
      membership={actor.instanceAdmin ? undefined : { project }}
      notice={<HoldNotice />}
      bar={<ProjectBar project={project} projects={projects} />}
    >
      <RoleProvider value={project.role}>{children}</RoleProvider>
    </AppFrame>
  );
}
