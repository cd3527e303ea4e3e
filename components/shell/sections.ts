import {
  Activity,
  BookOpen,
  Brain,
  ChartColumn,
  Files,
  FlaskConical,
  Inbox,
  type LucideIcon,
  MessagesSquare,
  Puzzle,
  Settings,
  Workflow,
} from "lucide-react";
import type { Role } from "@/lib/platform/access/actor";

export interface Section {
  /** The first segment of its pages' addresses within the project. */
  segment: string;
  path: string;
  label: string;
  icon: LucideIcon;
  forBuilders?: boolean;
}

/** A project's pages. Where the bar has no room for all, the last ones go under More. */
const SECTIONS: Section[] = [
  { segment: "workflows", path: "", label: "Workflows", icon: Workflow },
  { segment: "chat", path: "/chat", label: "Chat", icon: MessagesSquare },
  { segment: "tasks", path: "/tasks", label: "Tasks", icon: Inbox },
  { segment: "runs", path: "/runs", label: "Runs", icon: Activity },
  {
    segment: "overview",
    path: "/overview",
    label: "Overview",
    icon: ChartColumn,
    forBuilders: true,
  },
  { segment: "gaps", path: "/gaps", label: "Gaps", icon: Puzzle, forBuilders: true },
  {
    segment: "evaluations",
    path: "/evaluations",
    label: "Evaluations",
    icon: FlaskConical,
    forBuilders: true,
  },
  {
    segment: "knowledge",
    path: "/knowledge",
    label: "Knowledge",
    icon: BookOpen,
    forBuilders: true,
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

/** For a member Chat comes first, as it is where they land. */
export function sectionsFor(role: Role): Section[] {
  if (role !== "member") return SECTIONS;
  return [
    ...SECTIONS.filter(({ segment }) => segment === "chat"),
    ...SECTIONS.filter(({ segment, forBuilders }) => segment !== "chat" && !forBuilders),
  ];
}
