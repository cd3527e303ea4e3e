import type { Edge, Node } from "@xyflow/react";
import type { DocumentEdge } from "@/lib/core/workflow/document";
import { edgesOf } from "../document/drawable";
import { edgeKey } from "../document/edits";
import { positionOf } from "../document/layout";
import { NODE_WIDTH } from "../document/measures";
import { outletOf } from "../document/node-facts";
import { nodeName } from "../document/node-name";
import { linkKey, teamLinks } from "../document/teams";
import type { EditorState } from "../state/store";
import { toNoteNodes, type NoteNode } from "./note-elements";
import {
  handleOf,
  INLET,
  measure,
  NO_PORTS,
  portsByNode,
  samePorts,
  TEAM_OUTLET,
  type Ports,
} from "./ports";

/** Holds only what shapes the graph. A card reads the rest from the store, so typing passes by. */
export type CardNode = Node<Ports, "card">;

export type FlowNode = CardNode | NoteNode;

export interface FlowElements {
  nodes: FlowNode[];
  edges: Edge[];
}

/** The elements for this state. Those that did not change, and a list of such, stay the same objects. */
export function toElements(state: EditorState, previous?: FlowElements): FlowElements {
  const edges = edgesOf(state.document).filter(
    ({ source, target }) => state.nodes.has(source) && state.nodes.has(target),
  );
  const ports = portsByNode(state, edges);
  const next = {
    nodes: toNodes(state, ports, previous?.nodes ?? []),
    edges: toEdges(state, edges, ports, previous?.edges ?? []),
  };
  return next.nodes === previous?.nodes && next.edges === previous.edges ? previous : next;
}

function toNodes(state: EditorState, ports: Map<string, Ports>, previous: FlowNode[]): FlowNode[] {
  const before = new Map(previous.filter((it) => it.type === "card").map((it) => [it.id, it]));
  const selectedIds = new Set(state.selection.nodes);
  const nodes = state.document.nodes.map((node): CardNode => {
    const old = before.get(node.id);
    const data = ports.get(node.id) ?? NO_PORTS;
    const position = old?.dragging ? old.position : positionOf(node, state.layout);
    const selected = selectedIds.has(node.id);
    const ariaLabel = nodeName(node);
    const shaped = old && samePorts(old.data, data) ? old : shape(node.id, data);
    const isSame =
      shaped.position.x === position.x &&
      shaped.position.y === position.y &&
      shaped.selected === selected &&
      shaped.ariaLabel === ariaLabel;
    return isSame ? shaped : { ...shaped, position, selected, ariaLabel };
  });
  return keepIfSame(
    [
      ...nodes,
      ...toNoteNodes(
        state,
        previous.filter((it) => it.type === "note"),
      ),
    ],
    previous,
  );
}

/** With its size and handles given, a node needs no measuring before it and its edges are drawn. */
function shape(id: string, data: Ports): CardNode {
  return { id, type: "card", position: { x: 0, y: 0 }, data, width: NODE_WIDTH, ...measure(data) };
}

function toEdges(
  state: EditorState,
  edges: DocumentEdge[],
  ports: Map<string, Ports>,
  previous: Edge[],
): Edge[] {
  const before = new Map(previous.map((edge) => [edge.id, edge]));
  const selectedKeys = new Set(state.selection.edges);

  function reuse(edge: Edge): Edge {
    const old = before.get(edge.id);
    const selected = selectedKeys.has(edge.id);
    if (old && old.sourceHandle === edge.sourceHandle && old.selected === selected) return old;
    return { ...edge, targetHandle: INLET, selected };
  }

  const distinct = new Map(edges.map((edge) => [edgeKey(edge), edge]));
  const wires = [...distinct].map(([id, edge]) => {
    const { source, target } = edge;
    const branch = outletOf(state.nodes.get(source), edge);
    const sourceHandle = handleOf(ports.get(source) ?? NO_PORTS, branch);
    return reuse({ id, type: "wire", source, target, sourceHandle });
  });
  const links = teamLinks(state.document)
    .filter(({ worker }) => state.nodes.has(worker))
    .map((link) =>
      reuse({
        id: linkKey(link),
        type: "team",
        source: link.manager,
        target: link.worker,
        sourceHandle: TEAM_OUTLET,
        ariaLabel: `${link.manager} manages ${link.worker}`,
      }),
    );
  return keepIfSame([...wires, ...links], previous);
}

function keepIfSame<Item>(next: Item[], previous: Item[]): Item[] {
  const isSame = next.length === previous.length && next.every((it, at) => it === previous[at]);
  return isSame ? previous : next;
}
