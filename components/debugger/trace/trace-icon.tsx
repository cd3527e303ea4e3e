import {
  BookOpen,
  Brain,
  Braces,
  CircleDot,
  Database,
  FoldVertical,
  type LucideIcon,
  MessageSquare,
  Plug,
  Puzzle,
  RotateCw,
  Signpost,
  TextSearch,
  Workflow,
  Wrench,
} from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { NodeIcon } from "@/components/ui/node-icon";
import type { SpanRole } from "./span-roles";
import { childOf, type TraceNode } from "./trace";

const SIZES = { sm: "size-5 rounded-sm [&_svg]:size-3", md: "size-7 rounded-md [&_svg]:size-4" };

const MODEL = "bg-plum-soft text-plum";
const MEMORY = "bg-info-soft text-info";
const PLAIN = "bg-muted text-ink-muted";

interface Look {
  icon: LucideIcon;
  tint: string;
}

const LOOKS: Record<SpanRole, Look> = {
  turn: { icon: MessageSquare, tint: MODEL },
  output: { icon: Braces, tint: MODEL },
  repair: { icon: Braces, tint: MODEL },
  summary: { icon: FoldVertical, tint: MODEL },
  learning: { icon: Brain, tint: MODEL },
  call: { icon: Wrench, tint: PLAIN },
  tool: { icon: Wrench, tint: PLAIN },
  knowledge: { icon: BookOpen, tint: MEMORY },
  query: { icon: Database, tint: MEMORY },
  mcp: { icon: Plug, tint: MEMORY },
  recall: { icon: TextSearch, tint: MEMORY },
  finding: { icon: TextSearch, tint: PLAIN },
  gap: { icon: Puzzle, tint: "bg-warning-soft text-warning" },
  compression: { icon: FoldVertical, tint: MEMORY },
  memory: { icon: Brain, tint: MEMORY },
  pass: { icon: Brain, tint: MEMORY },
  context: { icon: Plug, tint: MEMORY },
  report: { icon: Plug, tint: MEMORY },
  decision: { icon: Signpost, tint: MODEL },
  try: { icon: RotateCw, tint: "bg-warning-soft text-warning" },
  other: { icon: CircleDot, tint: PLAIN },
};

export function TraceIcon({ node, size }: { node: TraceNode; size: "sm" | "md" }): ReactNode {
  if (node.kind === "step") return <NodeIcon type={node.step.type} size={size} />;
  const { icon: Icon, tint } = lookOf(node);
  return (
    <span
      aria-hidden
      className={cn("flex shrink-0 items-center justify-center", SIZES[size], tint)}
    >
      <Icon />
    </span>
  );
}

function lookOf(node: TraceNode): Look {
  if ("role" in node) return LOOKS[node.role];
  if (node.kind === "run" || node.kind === "group" || childOf(node)) {
    return { icon: Workflow, tint: "bg-teal-soft text-teal" };
  }
  return LOOKS.call;
}
