import { Graph, layout as runDagre, type OrderConstraint } from "@dagrejs/dagre";
import type { DocumentNode, WorkflowDocument } from "@/lib/workflow/document";
import { edgesOf } from "./drawable";
import { moveNodes, type Edit, type Point } from "./edits";
import { kindOf, outletsOf } from "./node-kinds";

export const NODE_WIDTH = 200;
export const HEAD_HEIGHT = 56;
export const BRANCH_HEIGHT = 26;
export const COLUMN_GAP = 56;
export const ROW_GAP = 32;

export type Layout = ReadonlyMap<string, Point>;

export function nodeHeight(node: DocumentNode): number {
  return HEAD_HEIGHT + (kindOf(node.type).branches ? outletsOf(node).length * BRANCH_HEIGHT : 0);
}

export function ownPosition({ position }: DocumentNode): Point | null {
  return position && Number.isFinite(position.x) && Number.isFinite(position.y) ? position : null;
}

export function positionOf(node: DocumentNode, layout?: Layout): Point {
  return ownPosition(node) ?? layout?.get(node.id) ?? { x: 0, y: 0 };
}

/** Positions for the nodes that have none, below those that have. */
export function layOutUnplaced(document: WorkflowDocument): Layout {
  const unplaced = document.nodes.filter((node) => !ownPosition(node));
  if (unplaced.length === 0) return new Map();
  const bottoms = document.nodes
    .filter(ownPosition)
    .map((node) => positionOf(node).y + nodeHeight(node) + ROW_GAP);
  const top = bottoms.length > 0 ? Math.max(...bottoms) : 0;
  const positions = [...arrange(document, unplaced)];
  return new Map(positions.map(([id, { x, y }]) => [id, { x, y: y + top }]));
}

/** Writes the layout into the document, so that the next change moves nothing else. */
export function pinLayout(layout: Layout): Edit {
  return (document) => (layout.size === 0 ? document : moveNodes(layout)(document));
}

export const tidyUp: Edit = (document) => moveNodes(arrange(document, document.nodes))(document);

function arrange(document: WorkflowDocument, nodes: DocumentNode[]): Layout {
  // Dagre keeps its nodes in plain objects, where an id such as "constructor" is already taken.
  const keys = new Map(nodes.map(({ id }, index) => [id, `node-${index}`]));
  const graph = new Graph().setGraph({ rankdir: "LR", ranksep: COLUMN_GAP, nodesep: ROW_GAP });
  const boxes = nodes.map((node) => {
    const box = { width: NODE_WIDTH, height: nodeHeight(node), x: 0, y: 0 };
    graph.setNode(keys.get(node.id) ?? "", box);
    return { id: node.id, box };
  });
  for (const edge of edgesOf(document)) {
    const [source, target] = [keys.get(edge.source), keys.get(edge.target)];
    if (source && target && source !== target) graph.setEdge(source, target, {});
  }
  try {
    runDagre(graph, { constraints: branchOrder(document, keys) });
  } catch {
    // It recurses along paths, so a chain of a few thousand nodes overflows the stack.
    return inRows(nodes);
  }
  return new Map(
    boxes.map(({ id, box }) => [id, { x: box.x - box.width / 2, y: box.y - box.height / 2 }]),
  );
}

/** Keeps the nodes that follow a node's branches in the order of its handles. */
function branchOrder(document: WorkflowDocument, keys: Map<string, string>): OrderConstraint[] {
  const edges = edgesOf(document);
  const entrances = new Map<string, number>();
  for (const { target } of edges) entrances.set(target, (entrances.get(target) ?? 0) + 1);
  // A join is left free: two nodes could ask for it on opposite sides.
  const arms = edges.filter(({ branch, target }) => branch && entrances.get(target) === 1);
  return document.nodes.flatMap((node) => {
    if (!kindOf(node.type).branches) return [];
    const own = arms.filter(({ source }) => source === node.id);
    const targets = outletsOf(node)
      .flatMap((outlet) => own.filter(({ branch }) => branch === outlet))
      .flatMap(({ target }) => keys.get(target) ?? []);
    return targets.slice(1).map((right, index) => ({ left: targets[index] ?? right, right }));
  });
}

function inRows(nodes: DocumentNode[]): Layout {
  const columns = Math.ceil(Math.sqrt(nodes.length));
  const rowHeight = Math.max(...nodes.map(nodeHeight)) + ROW_GAP;
  const place = (index: number): Point => ({
    x: (index % columns) * (NODE_WIDTH + COLUMN_GAP),
    y: Math.floor(index / columns) * rowHeight,
  });
  return new Map(nodes.map(({ id }, index) => [id, place(index)]));
}
