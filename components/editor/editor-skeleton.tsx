import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

export function EditorSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading the editor" className="flex h-full flex-col">
      <div className="flex h-12 shrink-0 items-center gap-3 border-b bg-surface px-4">
        <Skeleton className="w-48" />
        <Skeleton className="ml-auto h-8 w-24" />
        <Skeleton className="h-8 w-24" />
      </div>
      <div className="flex flex-1">
        <div className="w-40 space-y-4 border-r bg-surface p-4">
          <Skeleton className="w-16" />
          <Skeleton />
          <Skeleton />
          <Skeleton />
        </div>
        <div className="ml-auto w-95 space-y-4 border-l bg-surface p-4">
          <Skeleton className="w-24" />
          <Skeleton className="h-8" />
          <Skeleton className="h-20" />
        </div>
      </div>
    </div>
  );
}
