import { type Edge, type Node, type NodeHandle, Position } from "@xyflow/react";
import {
  handleOf,
  INLET,
  measure,
  NO_PORTS,
  type Ports,
  portsByNode,
  TEAM_OUTLET,
} from "@/components/editor/canvas/ports";
import { edgesOf } from "@/components/editor/document/drawable";
import { edgeKey } from "@/components/editor/document/edits";
import { layOutUnplaced, positionOf } from "@/components/editor/document/layout";
import { NODE_WIDTH } from "@/components/editor/document/measures";
import { outletOf } from "@/components/editor/document/node-facts";
import { linkKey, teamLinks } from "@/components/editor/document/teams";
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
  const drawn = edgesOf(document).filter((edge) => byId.has(edge.source) && byId.has(edge.target));
  const portsById = portsByNode({ document, nodes: byId, layout }, drawn);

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
  const wires = [...new Map(drawn.map((edge) => [edgeKey(edge), edge]))].map(([id, edge]) => {
    const { source, target } = edge;
    const branch = outletOf(byId.get(source), edge);
    const sourceHandle = handleOf(portsById.get(source) ?? NO_PORTS, branch);
    return { id, source, target, sourceHandle, targetHandle: INLET, data: { edge } };
  });
  const links = teamLinks(document)
    .filter(({ worker }) => byId.has(worker))
    .map((link) => {
      const edge = { source: link.manager, target: link.worker };
      const handles = { sourceHandle: TEAM_OUTLET, targetHandle: TEAM_INLET };
      return { id: linkKey(link), ...edge, ...handles, data: { edge } };
    });
  return { nodes, edges: [...wires, ...links] };
}
