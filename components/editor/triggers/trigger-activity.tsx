import type { ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { Link } from "@/components/ui/link";
import { StatusIcon } from "@/components/ui/status";
import { RelativeTime } from "@/components/ui/time";
import { triggerDefinition } from "@/lib/core/workflow/triggers";
import type { TriggerView } from "@/lib/features/triggers/views";
import { useEditor } from "../editor-context";

export function TriggerActivity({ view }: { view: TriggerView }): ReactNode {
  const { projectId } = useEditor();
  const { last_run: run, last_skip: skip, type } = view;
  return (
    <>
      {run && (
        <p className="flex items-center gap-2 text-xs">
          <span className="w-14 shrink-0 text-ink-faint">Last run</span>
          <Link
            href={runAddress(projectId, run.id)}
            className="flex items-center gap-1.5 text-ink-muted hover:underline"
          >
            <StatusIcon status={run.status} className="size-3.5" />
            <RelativeTime time={run.started_at} />
          </Link>
        </p>
      )}
      {skip && (
        <p className="flex gap-2 text-xs">
          <span className="w-14 shrink-0 text-ink-faint">
            {triggerDefinition(type).delivery ? "Refused" : "Skipped"}
          </span>
          <span className="min-w-0 wrap-anywhere text-ink-muted">
            <RelativeTime time={skip.at} />: {skip.reason}
          </span>
        </p>
      )}
    </>
  );
}
