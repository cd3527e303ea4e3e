import { lazy, type ReactNode, Suspense } from "react";
import { Skeleton } from "@/components/ui/skeleton";
import type { ComparisonProps } from "./comparison-view";

const ComparisonView = lazy(async () => ({
  default: (await import("./comparison-view")).ComparisonView,
}));

export const COMPARISON_LOADING = <Skeleton className="h-[64vh] min-h-96" />;

export function Comparison(props: ComparisonProps): ReactNode {
  return (
    <Suspense fallback={COMPARISON_LOADING}>
      <ComparisonView {...props} />
    </Suspense>
  );
}
