import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { type Tone, TONE_TEXT } from "./tone";

const LOOKS: Record<Tone, { icon: LucideIcon; box: string }> = {
  neutral: { icon: Info, box: "bg-subtle" },
  accent: { icon: Info, box: "border-accent-ink/20 bg-accent-soft" },
  info: { icon: Info, box: "border-info/20 bg-info-soft" },
  success: { icon: CircleCheck, box: "border-success/20 bg-success-soft" },
  warning: { icon: TriangleAlert, box: "border-warning/20 bg-warning-soft" },
  danger: { icon: CircleAlert, box: "border-danger/20 bg-danger-soft" },
};

interface CalloutProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Callout({
  tone = "neutral",
  icon,
  title,
  action,
  className,
  children,
}: CalloutProps): ReactNode {
  const Icon = icon ?? LOOKS[tone].icon;
  return (
    <div
      role={tone === "danger" ? "alert" : "note"}
      className={cn(
        "flex gap-2.5 rounded-lg border px-3 py-2.5 text-sm",
        LOOKS[tone].box,
        className,
      )}
    >
      <Icon aria-hidden className={cn("mt-0.5 size-4", TONE_TEXT[tone])} />
      <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
        {title && <p className="font-medium">{title}</p>}
        {children && <div className="text-ink-muted">{children}</div>}
      </div>
      {action && <div className="shrink-0 self-center">{action}</div>}
    </div>
  );
}
