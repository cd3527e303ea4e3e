import type { ReactNode } from "react";
import { Button } from "./button";
import { Callout } from "./callout";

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
