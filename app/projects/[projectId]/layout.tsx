import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireActor, requireRole } from "@/app/session";
import { AppFrame } from "@/components/shell/app-frame";
import { ProjectBar } from "@/components/shell/project-bar";
import { TaskProvider } from "@/components/tasks/task-setting";
import { listProjects } from "@/lib/projects/projects";
import { completeTaskAction } from "./tasks/actions";

interface ProjectLayoutProps {
  params: Promise<{ projectId: string }>;
  children: ReactNode;
}

export default async function ProjectLayout({
  params,
  children,
}: ProjectLayoutProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const role = await requireRole(projectId);
  const projects = await listProjects(actor);
  const project = projects.find(({ id }) => id === projectId) ?? notFound();
  return (
    <AppFrame
      user={actor}
      bar={<ProjectBar project={project} projects={projects} canBuild={role !== "member"} />}
    >
      <TaskProvider complete={completeTaskAction}>{children}</TaskProvider>
    </AppFrame>
  );
}
