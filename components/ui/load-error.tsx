import type { ReactNode } from "react";
import { Button } from "./button";
import { Callout } from "./callout";
import { SkeletonRows } from "./skeleton";

interface LoadErrorProps {
  title?: string;
  error: Error;
  onRetry: () => unknown;
  className?: string;
}

export function LoadError({ title, error, onRetry, className }: LoadErrorProps): ReactNode {
  const retry = (
    <Button size="sm" onClick={() => void onRetry()}>
      Try again
    </Button>
  );
  return (
    <Callout tone="danger" title={title} action={retry} className={className}>
      {error.message}
    </Callout>
  );
}

interface NotLoadedProps {
  /** Such as "task". */
  noun: string;
  query: { error: Error | null; refetch: () => unknown };
  className?: string;
}

/** Stands in for what a query has not brought: rows of a skeleton, or its error. */
export function NotLoaded({
  noun,
  query: { error, refetch },
  className,
}: NotLoadedProps): ReactNode {
  if (!error) return <SkeletonRows rows={3} />;
  const title = `The ${noun} could not be loaded`;
  return <LoadError title={title} error={error} onRetry={refetch} className={className} />;
}
