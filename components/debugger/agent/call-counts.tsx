import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { countOf } from "@/components/ui/format-number";
import type { SpanView } from "@/lib/core/execution-views";
import { isFailure } from "../trace/opening";

/** How the calls of one tool went. */
export function CallCounts({ calls }: { calls: SpanView[] }): ReactNode {
  const refused = calls.filter(({ status }) => status === "refused").length;
  const made = calls.length - refused;
  const failed = calls.filter(({ status }) => isFailure(status)).length;
  return (
    <>
      {refused > 0 && <Badge tone="warning">{refused} refused</Badge>}
      {failed > 0 && <Badge tone="danger">{failed} failed</Badge>}
      {made > 0 && <Badge tone="accent">{countOf(made, "call")}</Badge>}
      {calls.length === 0 && <span className="shrink-0 text-xs text-ink-faint">not called</span>}
    </>
  );
}
