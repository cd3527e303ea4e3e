import type { ReactNode } from "react";
import { StatusBadge } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import { InputOutput } from "../detail/input-output";
import { OpenChild } from "../detail/open-child";
import { NodeLink } from "../trace/node-link";
import type { ChildNode, OpenStep } from "../trace/trace";
import { versionLabel } from "../wording";

/** The run that a Sub-workflow step started, one for each try, above what went in and came out. */
export function ChildRun({ node }: { node: OpenStep }): ReactNode {
  const children = node.children.filter((row) => row.kind === "child");
  return (
    <>
      {children.length > 0 && (
        <ol aria-label="Child runs" className="divide-y rounded-lg border">
          {children.map((row) => (
            <Child key={row.key} row={row} />
          ))}
        </ol>
      )}
      <InputOutput node={node} />
    </>
  );
}

function Child({ row }: { row: ChildNode }): ReactNode {
  const { child } = row;
  return (
    <li className="flex h-11 items-center gap-2 pr-2 pl-3">
      <NodeLink to={row}>{child.workflow_name}</NodeLink>
      <StatusBadge status={child.status} />
      <span className="flex-1 text-xs text-ink-faint">{versionLabel(child.version)}</span>
      <Duration from={child.started_at} to={child.finished_at} className="text-xs text-ink-muted" />
      <OpenChild projectId={row.run.project_id} child={child} />
    </li>
  );
}
