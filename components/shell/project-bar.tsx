"use client";

import {
  Activity,
  Brain,
  ChartColumn,
  Check,
  ChevronsUpDown,
  Files,
  Inbox,
  LayoutGrid,
  MessagesSquare,
  Settings,
  Waypoints,
  Workflow,
} from "lucide-react";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { OpenCount } from "@/components/tasks/open-count";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { DropdownMenu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/dropdown-menu";
import { Link } from "@/components/ui/link";
import { Initial } from "./initial";
import { homeAddress, type OwnProject } from "./own-project";

const SECTIONS = [
  { segment: "workflows", path: "", label: "Workflows", icon: Workflow },
  { segment: "chat", path: "/chat", label: "Chat", icon: MessagesSquare },
  { segment: "tasks", path: "/tasks", label: "Tasks", icon: Inbox },
  { segment: "runs", path: "/runs", label: "Runs", icon: Activity, forBuilders: true },
  // A phone has no room for it in the bar, and finds it in the project's menu.
  {
    segment: "overview",
    path: "/overview",
    label: "Overview",
    icon: ChartColumn,
    forBuilders: true,
    isWide: true,
  },
  { segment: "files", path: "/files", label: "Files", icon: Files },
  { segment: "memory", path: "/memory", label: "Memory", icon: Brain },
  {
    segment: "settings",
    path: "/settings/models",
    label: "Settings",
    icon: Settings,
    forBuilders: true,
  },
];

/** Chat comes first, as it is where a member lands. */
const MEMBER_SECTIONS = [
  ...SECTIONS.filter(({ segment }) => segment === "chat"),
  ...SECTIONS.filter(({ segment, forBuilders }) => segment !== "chat" && !forBuilders),
];

/** Of the project as a whole. */
const VIEWS = [
  { path: "/overview", label: "Overview", icon: ChartColumn },
  { path: "/capabilities", label: "Capability map", icon: Waypoints },
];

interface ProjectBarProps {
  project: OwnProject;
  projects: OwnProject[];
}

export function ProjectBar({ project, projects }: ProjectBarProps): ReactNode {
  const selected = useSelectedLayoutSegment();
  const current = SECTIONS.some(({ segment }) => segment === selected) ? selected : "workflows";
  const sections = project.role === "member" ? MEMBER_SECTIONS : SECTIONS;
  return (
    <>
      <ProjectSwitcher project={project} projects={projects} />
      <span aria-hidden className="h-4 w-px shrink-0 bg-line-strong sm:mx-1" />
      <nav aria-label="Project" className="flex shrink-0 sm:gap-0.5">
        {sections.map(({ segment, path, label, icon: Icon, isWide }) => (
          <Link
            key={segment}
            href={`/projects/${project.id}${path}`}
            aria-current={segment === current ? "page" : undefined}
            className={cn(
              "relative flex h-7 items-center gap-1.5 rounded-md px-1.75 font-medium text-ink-muted hover:text-ink aria-[current]:bg-muted aria-[current]:text-ink sm:px-2.5",
              isWide && "max-sm:hidden",
            )}
          >
            <Icon aria-hidden className="size-3.5" />
            <span className="max-lg:sr-only">{label}</span>
            {segment === "tasks" && <OpenCount projectId={project.id} />}
          </Link>
        ))}
      </nav>
    </>
  );
}

function ProjectSwitcher({ project, projects }: ProjectBarProps): ReactNode {
  const trigger = (
    <Button
      variant="ghost"
      className="h-7 min-w-0 shrink px-1 text-ink max-sm:gap-0.5 sm:px-2 [&_svg]:size-3.5"
    >
      <span className="sr-only">Project: </span>
      <span className="flex sm:hidden">
        <Initial name={project.name} />
      </span>
      <span className="max-w-56 truncate max-sm:sr-only">{project.name}</span>
      <ChevronsUpDown className="text-ink-faint" />
    </Button>
  );
  return (
    <DropdownMenu trigger={trigger} align="start" className="min-w-60">
      {project.role !== "member" && (
        <>
          {VIEWS.map(({ path, label, icon: Icon }) => (
            <MenuItem key={path} asChild>
              <Link href={`/projects/${project.id}${path}`}>
                <Icon className="mx-0.5" />
                {label}
              </Link>
            </MenuItem>
          ))}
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
