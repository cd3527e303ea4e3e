import { BaseEdge, type EdgeProps, getBezierPath } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { useEditorState } from "../editor-context";
import { ERROR_OUTLET } from "./ports";
import { WireTools } from "./wire-tools";

export const Wire = memo(function Wire(props: EdgeProps): ReactNode {
  const tone = useEditorState(({ dropEdge, travelled, steps }) => {
    if (dropEdge === props.id) return "drop-target";
    if (!travelled.has(props.id)) return null;
    return steps.get(props.target)?.status === "running" ? "travelled working" : "travelled";
  });
  const [path, x, y] = getBezierPath(props);
  const isOnError = props.sourceHandleId === ERROR_OUTLET;
  return (
    <WireTools id={props.id} x={x} y={y} removal="Remove the edge" takesNodes>
      <BaseEdge path={path} interactionWidth={28} className={cn(isOnError && "on-error", tone)} />
    </WireTools>
  );
});
