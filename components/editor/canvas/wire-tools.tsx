import { EdgeLabelRenderer } from "@xyflow/react";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/icon-button";
import type { Point } from "../document/edits";
import { useEditor, useEditorState } from "../editor-context";
import { removeAndFocus } from "../state/commands";

const BUTTON = { variant: "secondary", size: "sm", className: "size-6 rounded-full" } as const;

interface WireToolsProps extends Point {
  id: string;
  /** The label of the button that removes it. */
  removal: string;
  takesNodes?: boolean;
  children: ReactNode;
}

/** Buttons over the middle of a wire that is pointed at, or selected alone. */
export function WireTools({ id, x, y, removal, takesNodes, children }: WireToolsProps): ReactNode {
  const { store } = useEditor();
  const [isPointedAt, setPointedAt] = useState(false);
  const isChosen = useEditorState(
    ({ selection: { nodes, edges } }) =>
      nodes.length === 0 && edges.length === 1 && edges[0] === id,
  );

  const remove = (): void => removeAndFocus(store, { nodes: [], edges: [id] });

  return (
    <g
      onPointerEnter={({ buttons }) => setPointedAt(buttons === 0)}
      onPointerLeave={() => setPointedAt(false)}
    >
      {children}
      {(isChosen || isPointedAt) && (
        <EdgeLabelRenderer>
          <div
            className="nopan pointer-events-auto absolute z-1001 flex gap-0.5"
            style={{ transform: `translate(-50%, -100%) translate(${x}px, ${y - 5}px)` }}
            onClick={(event) => event.stopPropagation()}
          >
            {takesNodes && (
              <IconButton
                {...BUTTON}
                label="Insert a node"
                onClick={() => store.setState({ search: { edge: id } })}
              >
                <Plus />
              </IconButton>
            )}
            <IconButton {...BUTTON} label={removal} onClick={remove}>
              <X />
            </IconButton>
          </div>
        </EdgeLabelRenderer>
      )}
    </g>
  );
}
