import { BaseEdge, EdgeLabelRenderer, type EdgeProps, getBezierPath } from "@xyflow/react";
import { X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { IconButton } from "@/components/ui/icon-button";
import { removeEdges } from "../document/edits";
import { useEditor, useEditorState } from "../editor-context";
import { NO_SELECTION } from "../state/store";

export const Wire = memo(function Wire(props: EdgeProps): ReactNode {
  const { store } = useEditor();
  const isTravelled = useEditorState((state) => state.travelled.has(props.id));
  const [path, x, y] = getBezierPath(props);

  function remove(): void {
    store.getState().editGraph(removeEdges([props.id]));
    store.setState({ selection: NO_SELECTION });
  }

  return (
    <>
      <BaseEdge path={path} className={cn(isTravelled && "travelled")} />
      {props.selected && (
        <EdgeLabelRenderer>
          <IconButton
            label="Remove the edge"
            variant="secondary"
            size="sm"
            className="nopan pointer-events-auto absolute z-1001 size-6 rounded-full"
            style={{ transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` }}
            onClick={remove}
          >
            <X />
          </IconButton>
        </EdgeLabelRenderer>
      )}
    </>
  );
});
