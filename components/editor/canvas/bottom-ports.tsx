import { Handle, Position } from "@xyflow/react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { ERROR_OUTLET, ERROR_OUTLET_X, TEAM_OUTLET } from "./ports";

const LABEL_STYLE = "pointer-events-none absolute top-full mt-0.5 font-mono text-2xs";

export function TeamPort(): ReactNode {
  return (
    <>
      <Handle id={TEAM_OUTLET} type="source" position={Position.Bottom} className="team" />
      <span className={cn(LABEL_STYLE, "right-1/2 mr-2.5 text-ink-faint")}>team</span>
    </>
  );
}

/** Until an edge leaves it, it shows only on the node that is pointed at or selected. */
export function ErrorPort({ isShown }: { isShown: boolean }): ReactNode {
  return (
    <div className={cn(!isShown && "opacity-0 group-hover/card:opacity-100")}>
      <Handle
        id={ERROR_OUTLET}
        type="source"
        position={Position.Bottom}
        className="on-error"
        style={{ left: ERROR_OUTLET_X }}
      />
      <span className={cn(LABEL_STYLE, "right-7.5 whitespace-nowrap text-ink-faint")}>
        on error
      </span>
    </div>
  );
}
