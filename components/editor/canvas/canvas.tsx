import "@xyflow/react/base.css";
import "./canvas.css";
import { Background, ReactFlow, useViewportStore } from "@xyflow/react";
import { type ReactNode, useCallback, useRef } from "react";
import { CanvasControls } from "./canvas-controls";
import { useClipboard } from "./keys/use-clipboard";
import { Minimap } from "./minimap";
import { NodeCard } from "./node-card";
import { NoteCard } from "./note-card";
import { TeamWire } from "./team-wire";
import { useCanvasHandle } from "./use-canvas-handle";
import { useConnecting } from "./use-connecting";
import { useDropping } from "./use-dropping";
import { useFlowElements } from "./use-flow-elements";
import { MIN_ZOOM, useFraming } from "./use-framing";
import { Wire } from "./wire";

const NODE_TYPES = { card: NodeCard, note: NoteCard };
const EDGE_TYPES = { wire: Wire, team: TeamWire };
const MULTI_SELECT_KEYS = ["Shift", "Meta", "Control"];

/** Up to here every node stays in the page, where the Tab key and a screen reader reach it. */
const ALWAYS_DRAWN = 60;
/** Below this zoom no text can be read, nor a port be hit. */
const FAR_ZOOM = 0.25;

export function Canvas(): ReactNode {
  const container = useRef<HTMLElement>(null);
  const elements = useFlowElements();
  const connecting = useConnecting();
  const dropping = useDropping();
  const focus = useCallback(() => container.current?.focus(), []);
  const isLarge = elements.nodes.length > ALWAYS_DRAWN;
  const isFar = useViewportStore(({ transform }) => transform[2] < FAR_ZOOM);
  useFraming(container);
  useCanvasHandle(container);
  useClipboard();

  return (
    <section
      ref={container}
      aria-label="Canvas"
      tabIndex={-1}
      data-canvas-keys
      data-far={(isLarge && isFar) || undefined}
      className="editor-canvas min-w-0 flex-1 outline-none"
      {...dropping}
    >
      <ReactFlow
        {...elements}
        {...connecting}
        aria-label="Nodes and edges"
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        minZoom={MIN_ZOOM}
        maxZoom={1.5}
        onlyRenderVisibleElements={isLarge}
        multiSelectionKeyCode={MULTI_SELECT_KEYS}
        onSelectionEnd={focus}
        onPaneClick={focus}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        zoomOnDoubleClick={false}
        nodeDragThreshold={3}
        connectionRadius={28}
        panOnScroll
      >
        <Background gap={20} size={1.2} />
        <CanvasControls />
        <Minimap />
      </ReactFlow>
    </section>
  );
}
