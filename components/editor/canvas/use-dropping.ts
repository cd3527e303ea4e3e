import { useReactFlow } from "@xyflow/react";
import type { DOMAttributes, MouseEvent } from "react";
import { kindOf } from "@/components/node-kinds";
import type { Point } from "../document/edits";
import { HEAD_HEIGHT, NODE_WIDTH } from "../document/measures";
import { useEditor } from "../editor-context";
import { addNode } from "../state/commands";
import { addNote } from "../state/selection-commands";
import { NODE_TYPE_MEDIA, NOTE_ITEM } from "./palette";

/** Adds a node where the pointer is: from the palette by a drop, from the search by a double click. */
export function useDropping(): DOMAttributes<HTMLElement> {
  const { store } = useEditor();
  const { screenToFlowPosition } = useReactFlow();

  function cornerAt({ clientX, clientY }: MouseEvent): Point {
    const { x, y } = screenToFlowPosition({ x: clientX, y: clientY });
    return { x: x - NODE_WIDTH / 2, y: y - HEAD_HEIGHT / 2 };
  }

  function aimAt(dropEdge: string | null): void {
    if (store.getState().dropEdge !== dropEdge) store.setState({ dropEdge });
  }

  return {
    onDragOver: (event) => {
      if (!event.dataTransfer.types.includes(NODE_TYPE_MEDIA)) return;
      event.preventDefault();
      aimAt(edgeUnder(event) ?? null);
    },
    onDragLeave: () => aimAt(null),
    onDrop: (event) => {
      const type = event.dataTransfer.getData(NODE_TYPE_MEDIA);
      if (!type) return;
      event.preventDefault();
      aimAt(null);
      event.currentTarget.focus();
      if (type === NOTE_ITEM) return addNote(store, cornerAt(event));
      const edge = kindOf(type).role ? undefined : edgeUnder(event);
      addNode(store, type, { at: cornerAt(event), edge });
    },
    onDoubleClick: (event) => {
      const isOnPane = event.target instanceof Element && event.target.matches(".react-flow__pane");
      if (isOnPane) store.setState({ search: { at: cornerAt(event) } });
    },
  };
}

function edgeUnder({ target }: MouseEvent): string | undefined {
  if (!(target instanceof Element)) return undefined;
  return target.closest<SVGElement>(".react-flow__edge-wire")?.dataset.id;
}
