import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

export function Kbd({ className, ...props }: ComponentProps<"kbd">): ReactNode {
  return (
    <kbd
      className={cn(
        "inline-flex h-4.5 min-w-4.5 items-center justify-center rounded-sm border bg-subtle px-1 font-sans text-2xs font-medium text-ink-muted",
        className,
      )}
      {...props}
    />
  );
}
