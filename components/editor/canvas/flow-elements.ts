import { Position, type Edge, type Node, type NodeHandle } from "@xyflow/react";
import type { DocumentEdge } from "@/lib/workflow/document";
import { edgesOf } from "../document/drawable";
import { edgeKey } from "../document/edits";
import { BRANCH_HEIGHT, HEAD_HEIGHT, NODE_WIDTH, positionOf } from "../document/layout";
import { outletOf, outletsOf } from "../document/node-kinds";
import { nodeName } from "../document/node-name";
import type { EditorState } from "../state/store";

/** A node's own ways out, then any that only its edges name. Null is the way without a branch. */
export type Outlets = (string | null)[];

/** Holds only what shapes the graph. A card reads the rest from the store, so typing passes by. */
export type FlowNode = Node<{ outlets: Outlets }, "card">;

export interface FlowElements {
  nodes: FlowNode[];
  edges: Edge[];
}

export const INLET = "in";
const HANDLE_SIZE = 10;

/** By place, so that a handle and its edges stay as they are while its branch is renamed. */
export function outletId(index: number): string {
  return `out-${index}`;
}

export function outletAt(node: FlowNode, handleId: string | null | undefined): string | null {
  return node.data.outlets.find((_, index) => outletId(index) === handleId) ?? null;
}

/** The elements for this state. Those that did not change, and a list of such, stay the same objects. */
export function toElements(state: EditorState, previous?: FlowElements): FlowElements {
  const edges = edgesOf(state.document).filter(
    ({ source, target }) => state.nodes.has(source) && state.nodes.has(target),
  );
  const outlets = outletsByNode(state, edges);
  const next = {
    nodes: toNodes(state, outlets, previous?.nodes ?? []),
    edges: toEdges(state, edges, outlets, previous?.edges ?? []),
  };
  return next.nodes === previous?.nodes && next.edges === previous.edges ? previous : next;
}

function outletsByNode(state: EditorState, edges: DocumentEdge[]): Map<string, Outlets> {
  const outlets = new Map(state.document.nodes.map((node) => [node.id, outletsOf(node)]));
  for (const edge of edges) {
    const branch = outletOf(state.nodes.get(edge.source), edge);
    const ways = outlets.get(edge.source);
    if (ways && !ways.includes(branch)) ways.push(branch);
  }
  return outlets;
}

function toNodes(state: EditorState, ways: Map<string, Outlets>, previous: FlowNode[]): FlowNode[] {
  const before = new Map(previous.map((node) => [node.id, node]));
  const selectedIds = new Set(state.selection.nodes);
  const nodes = state.document.nodes.map((node): FlowNode => {
    const old = before.get(node.id);
    const outlets = ways.get(node.id) ?? [];
    const position = old?.dragging ? old.position : positionOf(node, state.layout);
    const selected = selectedIds.has(node.id);
    const ariaLabel = nodeName(node);
    const shaped = old && sameOutlets(old.data.outlets, outlets) ? old : shape(node.id, outlets);
    const isSame =
      shaped.position.x === position.x &&
      shaped.position.y === position.y &&
      shaped.selected === selected &&
      shaped.ariaLabel === ariaLabel;
    return isSame ? shaped : { ...shaped, position, selected, ariaLabel };
  });
  return keepIfSame(nodes, previous);
}

function sameOutlets(one: Outlets, other: Outlets): boolean {
  return one.length === other.length && one.every((way, index) => way === other[index]);
}

/** With its size and handles given, a node needs no measuring before it and its edges are drawn. */
function shape(id: string, outlets: Outlets): FlowNode {
  let height = HEAD_HEIGHT;
  const handles = outlets.map((branch, index) => {
    if (branch !== null) height += BRANCH_HEIGHT;
    const y = branch === null ? HEAD_HEIGHT / 2 : height - BRANCH_HEIGHT / 2;
    return handle(outletId(index), "source", y);
  });
  return {
    id,
    type: "card",
    position: { x: 0, y: 0 },
    data: { outlets },
    width: NODE_WIDTH,
    height,
    handles: [handle(INLET, "target", HEAD_HEIGHT / 2), ...handles],
  };
}

function handle(id: string, type: "source" | "target", middle: number): NodeHandle {
  return {
    id,
    type,
    position: type === "source" ? Position.Right : Position.Left,
    x: (type === "source" ? NODE_WIDTH : 0) - HANDLE_SIZE / 2,
    y: middle - HANDLE_SIZE / 2,
    width: HANDLE_SIZE,
    height: HANDLE_SIZE,
  };
}

function toEdges(
  state: EditorState,
  edges: DocumentEdge[],
  outlets: Map<string, Outlets>,
  previous: Edge[],
): Edge[] {
  const before = new Map(previous.map((edge) => [edge.id, edge]));
  const selectedKeys = new Set(state.selection.edges);
  const distinct = new Map(edges.map((edge) => [edgeKey(edge), edge]));
  const next = [...distinct].map(([id, edge]): Edge => {
    const { source, target } = edge;
    const branch = outletOf(state.nodes.get(source), edge);
    const old = before.get(id);
    const sourceHandle = outletId(outlets.get(source)?.indexOf(branch) ?? 0);
    const selected = selectedKeys.has(id);
    if (old?.sourceHandle === sourceHandle && old.selected === selected) return old;
    return { id, type: "wire", source, target, sourceHandle, targetHandle: INLET, selected };
  });
  return keepIfSame(next, previous);
}

function keepIfSame<Item>(next: Item[], previous: Item[]): Item[] {
  const isSame = next.length === previous.length && next.every((it, at) => it === previous[at]);
  return isSame ? previous : next;
}
