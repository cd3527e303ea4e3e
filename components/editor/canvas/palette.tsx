import type { ReactNode } from "react";
import { NodeIcon, nodeLook } from "@/components/ui/node-icon";
import { Tooltip } from "@/components/ui/tooltip";
import { kindOf, NODE_KINDS, roleOf } from "../document/node-kinds";
import { useEditor, useEditorState } from "../editor-context";
import { addNode } from "../state/commands";

export const NODE_TYPE_MEDIA = "application/x-switchboard-node-type";

export function Palette(): ReactNode {
  const { store, nodeTypes } = useEditor();
  const hasStart = useEditorState(({ document }) =>
    document.nodes.some((node) => roleOf(node) === "start"),
  );
  const types = Object.keys(NODE_KINDS).filter((it) => !hasStart || kindOf(it).role !== "start");
  return (
    <section
      aria-label="Palette"
      data-canvas-keys
      className="flex w-40 shrink-0 flex-col gap-0.5 overflow-y-auto border-r bg-surface p-2"
    >
      <h2 className="px-1.5 pt-1 pb-1.5 text-xs font-medium text-ink-faint">Add a node</h2>
      {types.map((type) => (
        <Tooltip key={type} side="right" content={nodeTypes[type]?.summary}>
          <button
            type="button"
            draggable
            aria-label={`Add ${nodeLook(type).label}`}
            className="flex h-9 shrink-0 items-center gap-2 rounded-md px-1.5 font-medium hover:bg-muted"
            onClick={() => addNode(store, type)}
            onDragStart={(event) => event.dataTransfer.setData(NODE_TYPE_MEDIA, type)}
          >
            <NodeIcon type={type} className="size-6 [&_svg]:size-3.5" />
            {nodeLook(type).label}
          </button>
        </Tooltip>
      ))}
      <p className="mt-auto px-1.5 pt-3 pb-1 text-xs text-ink-faint">
        Click to insert after the selected node, or drag onto the canvas.
      </p>
    </section>
  );
}
