import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import { InputOutput } from "../detail/input-output";
import { OpenChild } from "../detail/open-child";
import type { StepNode } from "../trace/trace";
import { versionLabel } from "../wording";

/** The run that a Sub-workflow step started, one for each try, above what went in and came out. */
export function ChildRun({ node }: { node: StepNode }): ReactNode {
  const { run, step } = node;
  const children = run.children.filter(({ step_id }) => step_id === step.id);
  return (
    <>
      {children.length > 0 && (
        <ol aria-label="Child runs" className="divide-y rounded-lg border">
          {children.map((child) => (
            <li key={child.id} className="flex h-11 items-center gap-2 pr-2 pl-3">
              <span className="truncate font-medium">{child.workflow_name}</span>
              <StatusBadge status={child.status} />
              <span className="flex-1 text-xs text-ink-faint">{versionLabel(child.version)}</span>
              <Duration
                from={child.started_at}
                to={child.finished_at}
                className="text-xs text-ink-muted"
              />
              <OpenChild projectId={run.project_id} child={child} />
            </li>
          ))}
        </ol>
      )}
      <InputOutput node={node} />
    </>
  );
}
