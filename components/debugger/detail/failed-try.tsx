import type { ReactNode } from "react";
import { NOT_YET, type FailedTry as Failure } from "@/lib/core/tries";
import { ErrorNotice } from "./notices";

export function FailedTry({ failure: { error, wait_seconds } }: { failure: Failure }): ReactNode {
  return (
    <div className="space-y-3">
      {error.code === NOT_YET ? (
        <p>{error.message}</p>
      ) : (
        <ErrorNotice error={error} status="warning" />
      )}
      <p className="text-ink-muted">
        The next try follows {wait_seconds > 0 ? `after ${wait_seconds} s` : "at once"}.
      </p>
    </div>
  );
}
