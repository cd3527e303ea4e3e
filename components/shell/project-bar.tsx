"use client";

import { Check, ChevronsUpDown, LayoutGrid, Waypoints } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { DropdownMenu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/dropdown-menu";
import { Link } from "@/components/ui/link";
import { Initial } from "./initial";
import { homeAddress, type OwnProject } from "./own-project";
import { ProjectNav } from "./project-nav";

interface ProjectBarProps {
  project: OwnProject;
  projects: OwnProject[];
}

export function ProjectBar({ project, projects }: ProjectBarProps): ReactNode {
  return (
    <>
      <ProjectSwitcher project={project} projects={projects} />
      <span aria-hidden className="mx-1 h-4 w-px shrink-0 bg-line-strong max-lg:hidden" />
      <ProjectNav project={project} />
    </>
  );
}

function ProjectSwitcher({ project, projects }: ProjectBarProps): ReactNode {
  const trigger = (
    <Button
      variant="ghost"
      className="h-11 min-w-0 shrink px-2 text-ink max-lg:max-w-[calc(100%-9.5rem)] lg:h-7 [&_svg]:size-3.5"
    >
      <span className="sr-only">Project: </span>
      <span className="max-w-56 truncate">{project.name}</span>
      <ChevronsUpDown className="text-ink-faint" />
    </Button>
  );
  return (
    <DropdownMenu trigger={trigger} align="start" className="min-w-60">
      {project.role !== "member" && (
        <>
          <MenuItem asChild>
            <Link href={`/projects/${project.id}/capabilities`}>
              <Waypoints className="mx-0.5" />
              Capability map
            </Link>
          </MenuItem>
          <MenuSeparator />
        </>
      )}
      <MenuLabel>Projects</MenuLabel>
      {projects.map(({ id, name, role }) => (
        <MenuItem key={id} asChild>
          <Link href={homeAddress({ id, role })}>
            <Initial name={name} />
            <span className="flex-1 truncate">{name}</span>
            {id === project.id && <Check role="img" aria-label="Current" />}
          </Link>
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem asChild>
        <Link href="/projects">
          <LayoutGrid className="mx-0.5" />
          All projects
        </Link>
      </MenuItem>
    </DropdownMenu>
  );
}
