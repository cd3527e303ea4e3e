import {
  Bot,
  Box,
  Braces,
  CodeXml,
  FileText,
  Flag,
  Globe,
  type LucideIcon,
  Network,
  Play,
  Plug,
  Repeat,
  Sparkles,
  Split,
  UserCheck,
  Workflow,
} from "lucide-react";
import type { ReactNode } from "react";
import { own } from "@/lib/core/json";
import { cn } from "./cn";

interface NodeLook {
  label: string;
  icon: LucideIcon;
  /** Classes for a background and the colour on it. */
  tint: string;
}

const NEUTRAL = "bg-muted text-ink-muted";

const LOOKS: Record<string, NodeLook> = {
  start: { label: "Start", icon: Play, tint: "bg-success-soft text-success" },
  end: { label: "End", icon: Flag, tint: NEUTRAL },
  set: { label: "Set", icon: Braces, tint: "bg-teal-soft text-teal" },
  condition: { label: "Condition", icon: Split, tint: "bg-warning-soft text-warning" },
  http: { label: "HTTP", icon: Globe, tint: "bg-info-soft text-info" },
  mcp_tool: { label: "MCP Tool", icon: Plug, tint: "bg-info-soft text-info" },
  code: { label: "Code", icon: CodeXml, tint: "bg-teal-soft text-teal" },
  extract: { label: "Extract", icon: FileText, tint: "bg-teal-soft text-teal" },
  human_task: { label: "Human Task", icon: UserCheck, tint: "bg-warning-soft text-warning" },
  sub_workflow: { label: "Sub-workflow", icon: Workflow, tint: "bg-info-soft text-info" },
  for_each: { label: "For Each", icon: Repeat, tint: "bg-info-soft text-info" },
  agent: { label: "Agent", icon: Bot, tint: "bg-plum-soft text-plum" },
  supervisor: { label: "Supervisor", icon: Network, tint: "bg-accent-soft text-accent-ink" },
  orchestrator: { label: "Super Agent", icon: Sparkles, tint: "bg-accent-soft text-accent-ink" },
};

export function nodeLook(type: string): NodeLook {
  return own(LOOKS, type) ?? { label: type, icon: Box, tint: NEUTRAL };
}

const SIZES = {
  sm: "size-5 rounded-sm [&_svg]:size-3",
  md: "size-7 rounded-md [&_svg]:size-4",
  lg: "size-10 rounded-lg [&_svg]:size-5",
};

interface NodeIconProps {
  type: string;
  size?: keyof typeof SIZES;
  className?: string;
}

export function NodeIcon({ type, size = "md", className }: NodeIconProps): ReactNode {
  const { icon: Icon, tint } = nodeLook(type);
  return (
    <span
      aria-hidden
      className={cn(
        "inline-flex shrink-0 items-center justify-center",
        SIZES[size],
        tint,
        className,
      )}
    >
      <Icon />
    </span>
  );
}
