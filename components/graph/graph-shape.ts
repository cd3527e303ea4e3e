import { type Edge, type Node, type NodeHandle, Position } from "@xyflow/react";
import {
  INLET,
  measure,
  NO_PORTS,
  type Ports,
  TEAM_OUTLET,
} from "@/components/editor/canvas/ports";
import { wiringOf } from "@/components/editor/canvas/wires";
import { layOutUnplaced, positionOf } from "@/components/editor/document/layout";
import { NODE_WIDTH } from "@/components/editor/document/measures";
import type { DocumentEdge, DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";

export type GraphNode = Node<{ node: DocumentNode; ports: Ports }, "card"> & {
  width: number;
  height: number;
};

interface GraphShape {
  nodes: GraphNode[];
  edges: (Edge & { data: { edge: DocumentEdge } })[];
}

export const TEAM_INLET = "managed";

const TEAM_HANDLE: NodeHandle = {
  id: TEAM_INLET,
  type: "target",
  position: Position.Top,
  x: NODE_WIDTH / 2,
  y: 0,
  width: 1,
  height: 1,
};

/** Every size and handle is stated, so nothing is measured and only what is in view is drawn. */
export function shapeOf(document: WorkflowDocument): GraphShape {
  const byId = new Map(document.nodes.map((node) => [node.id, node]));
  const layout = layOutUnplaced(document);
  const { ports: portsById, wires } = wiringOf(document, byId);

  const nodes = document.nodes.map((node): GraphNode => {
    const ports = portsById.get(node.id) ?? NO_PORTS;
    const { height, handles } = measure(ports);
    return {
      id: node.id,
      type: "card",
      position: positionOf(node, layout),
      data: { node, ports },
      width: NODE_WIDTH,
      height,
      handles: [...handles, TEAM_HANDLE],
    };
  });
  const edges = wires.map(({ id, edge, sourceHandle }) => {
    const targetHandle = sourceHandle === TEAM_OUTLET ? TEAM_INLET : INLET;
    const { source, target } = edge;
    return { id, source, target, sourceHandle, targetHandle, data: { edge } };
  });
  return { nodes, edges };
}
