import { BaseEdge, type EdgeProps, getBezierPath, Position } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { HEAD_HEIGHT, NODE_WIDTH } from "../document/measures";
import { useEditorState } from "../editor-context";
import { HANDLE_SIZE } from "./ports";
import { WireTools } from "./wire-tools";

const TIP = 4;
/** Each end runs straight for this long, so that its arrow sits square on the line. */
const STUB = 10;

/** Ends on the top of the worker, worked out from its inlet, so that no card needs a handle there. */
export const TeamWire = memo(function TeamWire(props: EdgeProps): ReactNode {
  const status = useEditorState((state) => state.steps.get(props.target)?.status);
  const from = { x: props.sourceX, y: props.sourceY + 1 };
  const to = {
    x: props.targetX + (HANDLE_SIZE + NODE_WIDTH) / 2,
    y: props.targetY - HEAD_HEIGHT / 2 - 2,
  };
  const [curve, x, y] = getBezierPath({
    sourceX: from.x,
    sourceY: from.y + STUB,
    sourcePosition: Position.Bottom,
    targetX: to.x,
    targetY: to.y - STUB,
    targetPosition: Position.Top,
  });
  const path = `M${from.x},${from.y} L${curve.slice(1)} v${STUB}`;
  const tips = [
    `M${from.x - TIP},${from.y + TIP} l${TIP},${-TIP} l${TIP},${TIP}`,
    `M${to.x - TIP},${to.y - TIP} l${TIP},${TIP} l${TIP},${-TIP}`,
  ];
  const tone = cn(
    status === "succeeded" && "travelled",
    (status === "running" || status === "waiting") && "working",
  );
  return (
    <WireTools id={props.id} x={x} y={y} removal="Remove from the team">
      <BaseEdge path={path} className={cn("team", tone)} />
      <path d={tips.join(" ")} className={cn("react-flow__edge-path", tone)} />
    </WireTools>
  );
});
