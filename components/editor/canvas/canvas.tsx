import "@xyflow/react/base.css";
import "./canvas.css";
import { Background, MiniMap, ReactFlow, useReactFlow } from "@xyflow/react";
import { type DragEvent, type ReactNode, useRef } from "react";
import { HEAD_HEIGHT, NODE_WIDTH } from "../document/measures";
import { useEditor } from "../editor-context";
import { addNode } from "../state/commands";
import { CanvasControls } from "./canvas-controls";
import { NodeCard } from "./node-card";
import { NODE_TYPE_MEDIA } from "./palette";
import { TeamWire } from "./team-wire";
import { useConnecting } from "./use-connecting";
import { useFlowElements } from "./use-flow-elements";
import { MIN_ZOOM, useFraming } from "./use-framing";
import { Wire } from "./wire";

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { wire: Wire, team: TeamWire };

/** Up to here every node stays in the page, where the Tab key and a screen reader reach it. */
const ALWAYS_DRAWN = 60;

export function Canvas(): ReactNode {
  const { store } = useEditor();
  const container = useRef<HTMLElement>(null);
  const { screenToFlowPosition } = useReactFlow();
  const elements = useFlowElements();
  const connecting = useConnecting();
  useFraming(container);

  function allowDrop(event: DragEvent): void {
    if (event.dataTransfer.types.includes(NODE_TYPE_MEDIA)) event.preventDefault();
  }

  function drop(event: DragEvent): void {
    const type = event.dataTransfer.getData(NODE_TYPE_MEDIA);
    if (!type) return;
    event.preventDefault();
    const { x, y } = screenToFlowPosition({ x: event.clientX, y: event.clientY });
    addNode(store, type, { x: x - NODE_WIDTH / 2, y: y - HEAD_HEIGHT / 2 });
    container.current?.focus();
  }

  return (
    <section
      ref={container}
      aria-label="Canvas"
      tabIndex={-1}
      data-canvas-keys
      className="editor-canvas min-w-0 flex-1 outline-none"
      onDragOver={allowDrop}
      onDrop={drop}
    >
      <ReactFlow
        {...elements}
        {...connecting}
        aria-label="Nodes and edges"
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        minZoom={MIN_ZOOM}
        maxZoom={1.5}
        onlyRenderVisibleElements={elements.nodes.length > ALWAYS_DRAWN}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        zoomOnDoubleClick={false}
        nodeDragThreshold={3}
        connectionRadius={28}
        panOnScroll
      >
        <Background gap={20} size={1.2} />
        <CanvasControls />
        <MiniMap
          pannable
          zoomable
          width={132}
          height={80}
          ariaLabel="Overview of the workflow"
          className="mr-3! mb-6! overflow-hidden card"
        />
      </ReactFlow>
    </section>
  );
}
