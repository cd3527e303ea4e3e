import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

/** The first letter of a name, standing in for a picture. */
export function Initial({ name, className }: { name: string; className?: string }): ReactNode {
  return (
    <span
      aria-hidden
      className={cn(
        "flex size-5 shrink-0 items-center justify-center rounded-sm bg-accent-soft text-2xs font-semibold text-accent-ink uppercase",
        className,
      )}
    >
      {[...name.trim()][0]}
    </span>
  );
}
