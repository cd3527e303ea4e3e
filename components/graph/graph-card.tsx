import { Handle, type NodeProps, Position } from "@xyflow/react";
import { createContext, type ReactNode, use } from "react";
import { measure } from "@/components/editor/canvas/ports";
import { BRANCH_HEIGHT, HEAD_HEIGHT, NODE_WIDTH } from "@/components/editor/document/measures";
import { nodeName } from "@/components/editor/document/node-name";
import { kindOf } from "@/components/node-kinds";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { NodeIcon } from "@/components/ui/node-icon";
import type { Tone } from "@/components/ui/tone";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { GraphViewProps } from "./graph-marks";
import { type GraphNode, TEAM_INLET } from "./graph-shape";

/** Cards read these here, so that a new mark or selection leaves the list of nodes as it is. */
export const CardContext = createContext<Pick<GraphViewProps, "marks" | "selected" | "onSelect">>(
  {},
);

const FRAMES: Record<Tone, string> = {
  neutral: "border-line-strong",
  accent: "border-accent-ink",
  success: "border-success",
  warning: "border-warning",
  danger: "border-danger",
  info: "border-info",
};

const ANCHOR = "invisible size-px! min-h-0! min-w-0! transform-none! border-0!";

export function GraphCard({
  id,
  data: { node, ports },
}: Pick<NodeProps<GraphNode>, "id" | "data">): ReactNode {
  const { marks, selected, onSelect } = use(CardContext);
  const mark = marks?.get(id);
  return (
    <>
      <button
        type="button"
        aria-pressed={selected === id}
        className={cn(
          "pointer-events-auto flex size-full flex-col card text-left outline-offset-3",
          FRAMES[mark?.tone ?? "neutral"],
          mark?.dimmed && "border-dashed bg-canvas text-ink-faint shadow-none",
          selected === id && "ring-4 ring-accent/35",
        )}
        onClick={() => onSelect?.(id)}
      >
        <span className="flex w-full items-center gap-2.5 px-3" style={{ height: HEAD_HEIGHT - 2 }}>
          <NodeIcon type={node.type} className={cn(mark?.dimmed && "opacity-50 grayscale")} />
          <span className="min-w-0 flex-1">
            <span className="block truncate font-medium">{nodeName(node)}</span>
            {mark && (mark.label || mark.icon) && (
              <Badge
                tone={mark.tone}
                className={cn("absolute -top-3 right-2 border", FRAMES[mark.tone])}
              >
                {mark.icon}
                {mark.label}
              </Badge>
            )}
            <span className="block truncate text-xs text-ink-faint">
              {kindOf(node.type).summarize(configOf(node))}
            </span>
          </span>
        </span>
        {ports.outlets.map(
          (branch) =>
            branch !== null && (
              <span
                key={branch}
                className="w-full truncate border-t px-3 text-right font-mono text-xs text-ink-muted"
                style={{ height: BRANCH_HEIGHT, lineHeight: `${BRANCH_HEIGHT}px` }}
              >
                {branch}
              </span>
            ),
        )}
      </button>
      {/* React Flow measures a card once it is in the page, and must find the same handles. */}
      {measure(ports).handles.map(({ id: handle, type, position, x, y, width = 0, height = 0 }) => (
        <Handle
          key={handle}
          id={handle}
          type={type}
          position={position}
          className={ANCHOR}
          style={{ left: x + width / 2, top: y + height / 2 }}
        />
      ))}
      <Handle
        id={TEAM_INLET}
        type="target"
        position={Position.Top}
        className={ANCHOR}
        style={{ left: NODE_WIDTH / 2 }}
      />
    </>
  );
}
