import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CirclePause,
  CircleX,
  LoaderCircle,
  type LucideIcon,
  Puzzle,
  TimerOff,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { own } from "@/lib/core/json";
import { Badge } from "./badge";
import { cn } from "./cn";
import { type Tone, TONE_TEXT } from "./tone";

interface StatusLook {
  label: string;
  tone: Tone;
  icon: LucideIcon;
}

const LOOKS: Record<string, StatusLook> = {
  queued: { label: "Queued", tone: "neutral", icon: CircleDashed },
  running: { label: "Running", tone: "info", icon: LoaderCircle },
  waiting: { label: "Waiting", tone: "warning", icon: CirclePause },
  succeeded: { label: "Succeeded", tone: "success", icon: CircleCheck },
  failed: { label: "Failed", tone: "danger", icon: CircleX },
  cancelled: { label: "Cancelled", tone: "neutral", icon: Ban },
  timed_out: { label: "Timed out", tone: "danger", icon: TimerOff },
  skipped: { label: "Skipped", tone: "neutral", icon: CircleMinus },
  warning: { label: "Warning", tone: "warning", icon: TriangleAlert },
  gap: { label: "Had a gap", tone: "warning", icon: Puzzle },
  refused: { label: "Refused", tone: "warning", icon: Ban },
};

export function statusLook(status: string): StatusLook {
  return own(LOOKS, status) ?? { label: status, tone: "neutral", icon: CircleDashed };
}

/** A run that lacked a capability did not fail, but neither did it answer. */
export function shownStatus({ status, has_gap }: { status: string; has_gap: boolean }): string {
  return status === "succeeded" && has_gap ? "gap" : status;
}

interface StatusProps {
  /** Of a run, a step or a call. */
  status: string;
  className?: string;
}

export function StatusIcon({ status, className }: StatusProps): ReactNode {
  const { label, tone, icon: Icon } = statusLook(status);
  return (
    <Icon
      role="img"
      aria-label={label}
      className={cn("size-4", TONE_TEXT[tone], status === "running" && "animate-spin", className)}
    />
  );
}

export function StatusBadge({ status, className }: StatusProps): ReactNode {
  const { label, tone, icon: Icon } = statusLook(status);
  return (
    <Badge tone={tone} className={className}>
      <Icon aria-hidden className={cn(status === "running" && "animate-spin")} />
      {label}
    </Badge>
  );
}
