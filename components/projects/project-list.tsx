"use client";

import { FolderOpen, Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { workflowListAddress } from "@/components/addresses";
import { once } from "@/components/idempotency";
import type { OwnProject } from "@/components/shell/own-project";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page-layout";
import type { ProjectView } from "@/lib/projects/views";
import { createProjectAction } from "@/lib/server/actions/projects";
import { NameForm } from "./name-form";
import { ProjectCard } from "./project-card";

interface ProjectListProps {
  projects: OwnProject[];
  canCreate: boolean;
}

export function ProjectList({ projects, canCreate }: ProjectListProps): ReactNode {
  const router = useRouter();
  const [creating, setCreating] = useState(false);
  const newProject = canCreate && (
    <Button variant="primary" onClick={() => setCreating(true)}>
      <Plus />
      New project
    </Button>
  );
  return (
    <Page>
      <PageHeader
        title="Projects"
        description="Each has its own workflows, models and runs. Nothing is shared between them."
        actions={projects.length > 0 && newProject}
      />
      {projects.length === 0 ? (
        <EmptyState
          className="card"
          icon={FolderOpen}
          title={canCreate ? "No projects yet" : "You are in no project"}
          description={
            canCreate
              ? "Make one to hold your first workflows."
              : "Ask a project's admin for an invitation link. Open it while you are signed in, and the project appears here. Access by single sign-on counts from your next sign-in."
          }
          action={newProject}
        />
      ) : (
        <ul aria-label="Projects" className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
          {projects.map((project) => (
            <ProjectCard key={project.id} project={project} />
          ))}
        </ul>
      )}
      <Dialog open={creating} onOpenChange={setCreating} title="New project">
        <NameForm<ProjectView>
          placeholder="Customer support"
          submitLabel="Create project"
          save={once("project", createProjectAction)}
          onSaved={({ id }) => router.push(workflowListAddress(id))}
        />
      </Dialog>
    </Page>
  );
}
