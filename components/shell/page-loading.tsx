import type { ReactNode } from "react";
import { Page } from "@/components/ui/page-layout";
import { Skeleton, SkeletonRows } from "@/components/ui/skeleton";

export function PageLoading({ className }: { className?: string }): ReactNode {
  return (
    <Page className={className}>
      <h1 className="sr-only">Loading</h1>
      <Skeleton className="h-7 w-40" />
      <Skeleton className="mt-2 w-80 max-w-full" />
      <SkeletonRows rows={4} className="mt-5 card" />
    </Page>
  );
}
