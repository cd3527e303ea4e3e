import type { ReactNode } from "react";
import { NodeIcon, nodeLook } from "@/components/ui/node-icon";
import { Tooltip } from "@/components/ui/tooltip";
import type { NodeType } from "@/lib/nodes/definitions";
import { kindOf, roleOf } from "../document/node-kinds";
import { useEditor, useEditorState } from "../editor-context";
import { addNode } from "../state/commands";

export const NODE_TYPE_MEDIA = "application/x-switchboard-node-type";

const GROUPS = ["Agents", "Flow", "Data and tools"] as const;

/** In the order of the palette. */
const GROUP_OF: Record<NodeType, (typeof GROUPS)[number]> = {
  orchestrator: "Agents",
  agent: "Agents",
  supervisor: "Agents",
  start: "Flow",
  condition: "Flow",
  for_each: "Flow",
  sub_workflow: "Flow",
  human_task: "Flow",
  end: "Flow",
  set: "Data and tools",
  code: "Data and tools",
  http: "Data and tools",
  mcp_tool: "Data and tools",
  extract: "Data and tools",
};

export function Palette(): ReactNode {
  const hasStart = useEditorState(({ document }) =>
    document.nodes.some((node) => roleOf(node) === "start"),
  );
  const offered = Object.entries(GROUP_OF).filter(
    ([type]) => !hasStart || kindOf(type).role !== "start",
  );
  return (
    <section
      aria-label="Palette"
      data-canvas-keys
      className="flex w-40 shrink-0 flex-col gap-2 overflow-y-auto border-r bg-surface p-2"
    >
      {GROUPS.map((group) => (
        <div key={group} className="flex flex-col">
          <h2 className="px-1.5 py-1 text-xs font-medium text-ink-faint">{group}</h2>
          {offered.map(([type, its]) => its === group && <PaletteItem key={type} type={type} />)}
        </div>
      ))}
      <p className="mt-auto px-1.5 pt-3 pb-1 text-xs text-ink-faint">
        Click to insert after the selected node, or drag onto the canvas.
      </p>
    </section>
  );
}

function PaletteItem({ type }: { type: string }): ReactNode {
  const { store, nodeTypes } = useEditor();
  return (
    <Tooltip side="right" content={nodeTypes[type]?.summary}>
      <button
        type="button"
        draggable
        aria-label={`Add ${nodeLook(type).label}`}
        className="flex h-8 shrink-0 items-center gap-2 rounded-md px-1.5 font-medium hover:bg-muted"
        onClick={() => addNode(store, type)}
        onDragStart={(event) => event.dataTransfer.setData(NODE_TYPE_MEDIA, type)}
      >
        <NodeIcon type={type} className="size-6 [&_svg]:size-3.5" />
        {nodeLook(type).label}
      </button>
    </Tooltip>
  );
}
