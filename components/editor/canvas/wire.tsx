import { BaseEdge, EdgeLabelRenderer, type EdgeProps, getBezierPath } from "@xyflow/react";
import { X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { IconButton } from "@/components/ui/icon-button";
import { type Point, removeEdges } from "../document/edits";
import { useEditor, useEditorState } from "../editor-context";
import { NO_SELECTION } from "../state/store";
import { ERROR_OUTLET } from "./ports";

export const Wire = memo(function Wire(props: EdgeProps): ReactNode {
  const isTravelled = useEditorState((state) => state.travelled.has(props.id));
  const [path, x, y] = getBezierPath(props);
  const isOnError = props.sourceHandleId === ERROR_OUTLET;
  return (
    <>
      <BaseEdge path={path} className={cn(isOnError && "on-error", isTravelled && "travelled")} />
      {props.selected && <RemoveWire id={props.id} label="Remove the edge" x={x} y={y} />}
    </>
  );
});

export function RemoveWire({ id, label, x, y }: Point & { id: string; label: string }): ReactNode {
  const { store } = useEditor();

  function remove(): void {
    store.getState().editGraph(removeEdges([id]));
    store.setState({ selection: NO_SELECTION });
  }

  return (
    <EdgeLabelRenderer>
      <IconButton
        label={label}
        variant="secondary"
        size="sm"
        className="nopan pointer-events-auto absolute z-1001 size-6 rounded-full"
        style={{ transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` }}
        onClick={remove}
      >
        <X />
      </IconButton>
    </EdgeLabelRenderer>
  );
}
