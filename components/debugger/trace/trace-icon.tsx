import { type LucideIcon, MessageSquare, Workflow, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { NodeIcon } from "@/components/ui/node-icon";
import { childOf, type TraceNode } from "./trace";

const SIZES = { sm: "size-5 rounded-sm [&_svg]:size-3", md: "size-7 rounded-md [&_svg]:size-4" };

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

function lookOf(node: TraceNode): { icon: LucideIcon; tint: string } {
  if (node.kind === "turn") return { icon: MessageSquare, tint: "bg-plum-soft text-plum" };
  if (node.kind === "run" || childOf(node)) {
    return { icon: Workflow, tint: "bg-teal-soft text-teal" };
  }
  return { icon: Wrench, tint: "bg-muted text-ink-muted" };
}
