import type { ReactNode } from "react";
import { cn } from "./cn";

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div aria-hidden className={cn("h-4 animate-pulse rounded-md bg-muted", className)} />;
}

/** Stands in for a list or a table while it loads. */
export function SkeletonRows({
  rows = 5,
  className,
}: {
  rows?: number;
  className?: string;
}): ReactNode {
  return (
    <div role="status" aria-label="Loading" className={cn("divide-y", className)}>
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="flex items-center gap-3 px-4 py-3.5">
          <Skeleton className="size-5" />
          <Skeleton className={row % 2 ? "w-1/4" : "w-1/3"} />
          <Skeleton className="ml-auto w-16" />
        </div>
      ))}
    </div>
  );
}
