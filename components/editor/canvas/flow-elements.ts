import type { Edge, Node } from "@xyflow/react";
import { positionOf } from "../document/layout";
import { NODE_WIDTH } from "../document/measures";
import { nodeName } from "../document/node-name";
import type { EditorState } from "../state/store";
import { toNoteNodes, type NoteNode } from "./note-elements";
import { INLET, measure, NO_PORTS, samePorts, TEAM_OUTLET, type Ports } from "./ports";
import { wiringOf, type Wire } from "./wires";

/** Holds only what shapes the graph. A card reads the rest from the store, so typing passes by. */
export type CardNode = Node<Ports, "card">;

export type FlowNode = CardNode | NoteNode;

export interface FlowElements {
  nodes: FlowNode[];
  edges: Edge[];
}

/** The elements for this state. Those that did not change, and a list of such, stay the same objects. */
export function toElements(state: EditorState, previous?: FlowElements): FlowElements {
  const { ports, wires } = wiringOf(state.document, state.nodes);
  const next = {
    nodes: toNodes(state, ports, previous?.nodes ?? []),
    edges: toEdges(state, wires, previous?.edges ?? []),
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

function toEdges(state: EditorState, wires: Wire[], previous: Edge[]): Edge[] {
  const before = new Map(previous.map((edge) => [edge.id, edge]));
  const selectedKeys = new Set(state.selection.edges);
  const edges = wires.map(({ id, edge: { source, target }, sourceHandle }): Edge => {
    const old = before.get(id);
    const selected = selectedKeys.has(id);
    if (old?.sourceHandle === sourceHandle && old.selected === selected) return old;
    const edge = { id, type: "wire", source, target, sourceHandle, targetHandle: INLET, selected };
    if (sourceHandle !== TEAM_OUTLET) return edge;
    return { ...edge, type: "team", ariaLabel: `${source} manages ${target}` };
  });
  return keepIfSame(edges, previous);
}

function keepIfSame<Item>(next: Item[], previous: Item[]): Item[] {
  const isSame = next.length === previous.length && next.every((it, at) => it === previous[at]);
  return isSame ? previous : next;
}
