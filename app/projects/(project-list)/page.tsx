import type { Metadata } from "next";
import type { ReactNode } from "react";
import { listOwnProjects, requireActor } from "@/app/session";
import { ProjectList } from "@/components/projects/project-list";

export const metadata: Metadata = { title: "Projects" };

export default async function ProjectsPage(): Promise<ReactNode> {
  const actor = await requireActor();
  return <ProjectList projects={await listOwnProjects()} canCreate={actor.instanceAdmin} />;
}
