import "@xyflow/react/base.css";
import "@/components/editor/canvas/canvas.css";
import { Background, Panel, ReactFlow, ReactFlowProvider, useReactFlow } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useId, useMemo } from "react";
import { IconButton } from "@/components/ui/icon-button";
import type { Tone } from "@/components/ui/tone";
import { own } from "@/lib/core/json";
import { CardContext, GraphCard } from "./graph-card";
import type { GraphViewProps } from "./graph-marks";
import { shapeOf, TEAM_INLET } from "./graph-shape";
import { useGraphFraming } from "./use-graph-framing";

const NODE_TYPES = { card: GraphCard };

/** Beyond this only the nodes in view are in the page, and the arrow keys reach the others. */
const ALWAYS_DRAWN = 60;

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function GraphCanvas(props: GraphViewProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Graph {...props} />
    </ReactFlowProvider>
  );
}

function Graph(props: GraphViewProps): ReactNode {
  const { document, marks, edgeTone, selected, onSelect, focus, label = "Graph" } = props;
  const { nodes, edges } = useMemo(() => shapeOf(document), [document]);
  const tonedEdges = useMemo(
    () =>
      edges.map((edge) => ({
        ...edge,
        style: edgeStyle(edgeTone?.(edge.data.edge), edge.targetHandle === TEAM_INLET),
      })),
    [edges, edgeTone],
  );
  const cards = useMemo(() => ({ marks, selected, onSelect }), [marks, selected, onSelect]);
  // Two graphs in one page would otherwise share the dots of the first.
  const patternId = useId();
  useGraphFraming(nodes, selected ?? focus);

  function step(event: KeyboardEvent<HTMLElement>): void {
    const by = own(STEPS, event.key);
    const next = by && nodes[nodes.findIndex(({ id }) => id === selected) + by];
    if (!next || !onSelect) return;
    event.preventDefault();
    // The card that has the focus may leave the page when the view moves.
    event.currentTarget.focus();
    onSelect(next.id);
  }

  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="editor-canvas size-full -outline-offset-2"
      onKeyDown={step}
    >
      <CardContext value={cards}>
        <ReactFlow
          nodes={nodes}
          edges={tonedEdges}
          nodeTypes={NODE_TYPES}
          minZoom={0.1}
          maxZoom={1.5}
          onlyRenderVisibleElements={nodes.length > ALWAYS_DRAWN}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          zoomOnDoubleClick={false}
          disableKeyboardA11y
          panOnScroll
        >
          <Background id={patternId} gap={20} size={1.2} />
          <ZoomButtons />
        </ReactFlow>
      </CardContext>
    </div>
  );
}

function edgeStyle(tone: Tone | null | undefined, isTeamLink: boolean): CSSProperties {
  const strokeDasharray = tone === "danger" ? "8 5" : isTeamLink ? "4 4" : undefined;
  if (!tone) return { strokeDasharray };
  if (tone === "neutral") return { strokeDasharray, opacity: 0.35 };
  return { strokeDasharray, stroke: `var(--color-${tone})`, strokeWidth: 2.5 };
}

function ZoomButtons(): ReactNode {
  const flow = useReactFlow();
  const buttons = [
    { label: "Zoom out", icon: <Minus />, act: () => flow.zoomOut() },
    { label: "Zoom in", icon: <Plus />, act: () => flow.zoomIn() },
    { label: "Fit to view", icon: <Maximize />, act: () => flow.fitView({ maxZoom: 1 }) },
  ];
  return (
    <Panel position="bottom-left" className="m-2! flex card p-0.5">
      {buttons.map(({ label, icon, act }) => (
        <IconButton key={label} size="sm" label={label} onClick={() => void act()}>
          {icon}
        </IconButton>
      ))}
    </Panel>
  );
}
