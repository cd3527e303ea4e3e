import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";

export function QueryFailure({ error, retry }: { error: Error; retry: () => unknown }): ReactNode {
  const action = (
    <Button size="sm" onClick={() => void retry()}>
      Try again
    </Button>
  );
  return (
    <Callout tone="danger" action={action}>
      {error.message}
    </Callout>
  );
}
