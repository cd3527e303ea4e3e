import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { Link } from "@/components/ui/link";
import { StatusIcon, statusLook } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import type { ChildView, ExecutionDetail } from "@/lib/core/execution-views";

const MOST_SHOWN = 50;

type Call = Pick<ChildView, "id" | "workflow_name" | "started_at" | "finished_at"> & {
  status: string;
};

/** The runs that this one started, and the calls that were refused before they became runs. */
function callsOf({ children, steps }: ExecutionDetail): Call[] {
  const refused = steps
    .flatMap((step) => step.spans)
    .filter((span) => span.status === "refused")
    .map((span) => ({ ...span, workflow_name: span.name }));
  return [...children, ...refused].sort((a, b) => a.started_at.localeCompare(b.started_at));
}

export function RunCalls({
  execution,
  linked,
}: {
  execution: ExecutionDetail;
  linked: boolean;
}): ReactNode {
  const calls = callsOf(execution);
  if (calls.length === 0) return null;
  return (
    <div className="border-b bg-subtle px-2 py-2">
      <p className="px-2 py-1 text-xs font-medium text-ink-faint">
        {calls.length === 1
          ? "1 call to another workflow"
          : `${calls.length} calls to other workflows`}
      </p>
      <ul aria-label="Calls">
        {calls.slice(0, MOST_SHOWN).map((call) => (
          <CallRow
            key={call.id}
            call={call}
            href={
              linked && call.status !== "refused" ? runAddress(execution.project_id, call.id) : null
            }
          />
        ))}
      </ul>
      {calls.length > MOST_SHOWN && (
        <p className="px-2 py-1 text-xs text-ink-faint">and {calls.length - MOST_SHOWN} more</p>
      )}
    </div>
  );
}

function CallRow({ call, href }: { call: Call; href: string | null }): ReactNode {
  const isUsual = call.status === "succeeded" || call.status === "running";
  return (
    <li className="relative flex h-8 animate-appear items-center gap-2 rounded-md px-2 has-[a]:hover:bg-muted">
      <StatusIcon status={call.status} />
      {href ? (
        <Link href={href} className="truncate rounded-xs font-medium after:absolute after:inset-0">
          {call.workflow_name}
        </Link>
      ) : (
        <span className="truncate font-medium">{call.workflow_name}</span>
      )}
      {!isUsual && (
        <span aria-hidden className="text-xs text-ink-muted">
          {statusLook(call.status).label}
        </span>
      )}
      <Duration
        from={call.started_at}
        to={call.finished_at}
        className="ml-auto text-xs text-ink-faint"
      />
      {href && <ChevronRight aria-hidden className="size-3.5 text-ink-faint" />}
    </li>
  );
}
