import { Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { JsonView } from "@/components/ui/json-view";
import { StatusBadge } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import { isFinal } from "@/lib/core/run";
import { ErrorNotice } from "../detail/notices";
import { OpenChild } from "../detail/open-child";
import { Absent, Part } from "../detail/pane";
import type { TracedRun } from "../loaded-run";
import { OriginMark } from "../replay/origin";
import { CallApproval } from "../tasks/call-approval";
import { NodeLink } from "../trace/node-link";
import type { CallNode, StepNode } from "../trace/trace";
import { versionLabel } from "../wording";
import { type CallSpan, callsOf, spansOf } from "./agent-step";
import { WithSpans } from "./with-spans";

export function ChildRuns({ node }: { node: StepNode }): ReactNode {
  if (callsOf(node.step).length === 0) {
    return (
      <EmptyState
        icon={Workflow}
        title={isFinal(node.status) ? "The model called no workflow" : "No calls yet"}
        description="Capabilities shows what it was offered, and why the rest was skipped. It chooses among them by their descriptions."
      />
    );
  }
  const rows = new Map(
    node.children.flatMap((it) => (it.kind === "call" ? [[it.span.id, it]] : [])),
  );
  return (
    <WithSpans node={node}>
      {(spans) => (
        <ol aria-label="Calls" className="space-y-3">
          {spansOf(spans, "call").map((call) => (
            <Call key={call.id} run={node.run} call={call} row={rows.get(call.id)} />
          ))}
        </ol>
      )}
    </WithSpans>
  );
}

interface CallProps {
  run: TracedRun;
  call: CallSpan;
  row: CallNode | undefined;
}

function Call({ run, call, row }: CallProps): ReactNode {
  const { data } = call;
  const name = data.workflow_name ?? call.name;
  const child = row?.child;
  return (
    <li className="rounded-lg border">
      <div className="flex h-11 items-center gap-2 border-b pr-2 pl-3">
        <h3 className="flex min-w-0 font-medium">
          {row ? <NodeLink to={row}>{name}</NodeLink> : name}
        </h3>
        <StatusBadge status={call.status} />
        {row && <OriginMark node={row} />}
        <span className="flex-1 truncate text-xs text-ink-faint">
          {data.workflow_id && `${call.name} · ${versionLabel(data.version)} · `}turn {data.turn}
        </span>
        {call.status !== "refused" && (
          <Duration
            from={call.started_at}
            to={call.finished_at}
            className="text-xs text-ink-muted"
          />
        )}
        {child && <OpenChild projectId={run.project_id} child={child} />}
      </div>
      {data.approval && (
        <div className="px-3 pt-3 empty:hidden">
          <CallApproval run={run} taskId={data.approval.task_id} />
        </div>
      )}
      <dl className="grid gap-3 p-3 sm:grid-cols-2">
        <Part label="Arguments">
          <JsonView value={data.arguments} openDepth={2} />
        </Part>
        <Part label="Result">
          <Result call={call} />
        </Part>
      </dl>
    </li>
  );
}

function Result({ call: { status, data } }: { call: CallSpan }): ReactNode {
  if (data.error) return <ErrorNotice error={data.error} status={status} />;
  if (status === "succeeded") return <JsonView value={data.output} openDepth={2} />;
  return <Absent>{isFinal(status) ? "It ended without one." : "It has not finished yet."}</Absent>;
}
