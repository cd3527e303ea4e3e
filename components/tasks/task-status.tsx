import { Ban, CircleCheck, CircleX, Clock, Hand, type LucideIcon, TimerOff } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { type Tone, TONE_TEXT } from "@/components/ui/tone";
import { useNow } from "@/components/ui/use-now";
import type { TaskStatus, TaskView } from "@/lib/core/task-views";
import { dueInWords } from "./wording";

const SOON_MS = 4 * 3_600_000;

const LOOKS: Record<TaskStatus, { tone: Tone; icon: LucideIcon }> = {
  open: { tone: "warning", icon: Hand },
  approved: { tone: "success", icon: CircleCheck },
  rejected: { tone: "danger", icon: CircleX },
  timed_out: { tone: "neutral", icon: TimerOff },
  cancelled: { tone: "neutral", icon: Ban },
};

/** Decoration: the status is always in words nearby. */
export function TaskIcon({ task, className }: { task: TaskView; className?: string }): ReactNode {
  const { tone, icon: Icon } = LOOKS[task.status];
  return <Icon aria-hidden className={cn("size-4 shrink-0", TONE_TEXT[tone], className)} />;
}

export function DueBadge({ task: { status, due_at } }: { task: TaskView }): ReactNode {
  const now = useNow("slow");
  if (status !== "open" || due_at === null || now === null) return null;
  const due = new Date(due_at);
  return (
    <Badge tone={due.getTime() - now < SOON_MS ? "warning" : "neutral"}>
      <Clock aria-hidden />
      <time dateTime={due_at} title={due.toLocaleString()}>
        {dueInWords(due.getTime(), now)}
      </time>
    </Badge>
  );
}
