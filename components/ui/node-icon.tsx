import {
  Archive,
  BookOpen,
  BookPlus,
  Bot,
  Box,
  Braces,
  CodeXml,
  FilePlus,
  Database,
  FileText,
  Flag,
  Globe,
  Hourglass,
  type LucideIcon,
  Mail,
  Network,
  OctagonX,
  Play,
  Plug,
  Repeat,
  Sparkles,
  Split,
  UserCheck,
  Workflow,
} from "lucide-react";
import type { ReactNode } from "react";
import { kindOf } from "@/components/node-kinds";
import { cn } from "./cn";

const ICONS: Record<string, LucideIcon> = {
  archive: Archive,
  "book-open": BookOpen,
  "book-plus": BookPlus,
  bot: Bot,
  braces: Braces,
  code: CodeXml,
  "file-plus": FilePlus,
  database: Database,
  "file-text": FileText,
  flag: Flag,
  globe: Globe,
  mail: Mail,
  hourglass: Hourglass,
  network: Network,
  "octagon-x": OctagonX,
  play: Play,
  plug: Plug,
  repeat: Repeat,
  sparkles: Sparkles,
  split: Split,
  "user-check": UserCheck,
  workflow: Workflow,
};

const TINTS: Record<string, string> = {
  accent: "bg-accent-soft text-accent-ink",
  danger: "bg-danger-soft text-danger",
  info: "bg-info-soft text-info",
  neutral: "bg-muted text-ink-muted",
  plum: "bg-plum-soft text-plum",
  success: "bg-success-soft text-success",
  teal: "bg-teal-soft text-teal",
  warning: "bg-warning-soft text-warning",
};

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
  const { icon = "", tint = "neutral" } = kindOf(type).look ?? {};
  const Icon = ICONS[icon] ?? Box;
  return (
    <span
      aria-hidden
      className={cn(
        "inline-flex shrink-0 items-center justify-center",
        SIZES[size],
        TINTS[tint],
        className,
      )}
    >
      <Icon />
    </span>
  );
}
