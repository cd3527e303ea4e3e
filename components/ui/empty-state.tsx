import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";

interface EmptyStateProps {
  icon: LucideIcon;
  title: ReactNode;
  /** `h1` when it is all that the page shows. */
  titleAs?: "p" | "h1" | "h2";
  description?: ReactNode;
  /** The buttons that lead on from here. */
  action?: ReactNode;
  className?: string;
}

export function EmptyState(props: EmptyStateProps): ReactNode {
  const { icon: Icon, title, titleAs: Title = "p", description, action, className } = props;
  return (
    <div
      className={cn("flex flex-col items-center justify-center px-6 py-14 text-center", className)}
    >
      <span className="flex size-10 items-center justify-center card text-ink-muted">
        <Icon aria-hidden className="size-5" />
      </span>
      <Title className="mt-4 max-w-md text-base font-medium wrap-anywhere">{title}</Title>
      {description && (
        <p className="mt-1 max-w-md text-pretty wrap-anywhere text-ink-muted">{description}</p>
      )}
      {action && <div className="mt-5 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}
