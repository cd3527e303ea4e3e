import type { ReactNode } from "react";
import type { FailedTry as Failure } from "@/lib/core/tries";
import { ErrorNotice } from "./notices";

export function FailedTry({ failure: { error, wait_seconds } }: { failure: Failure }): ReactNode {
  return (
    <div className="space-y-3">
      <ErrorNotice error={error} status="warning" />
      <p className="text-ink-muted">
        The next try follows {wait_seconds > 0 ? `after ${wait_seconds} s` : "at once"}.
      </p>
    </div>
  );
}
