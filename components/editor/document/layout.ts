import { Graph, layout as runDagre, type OrderConstraint } from "@dagrejs/dagre";
import { groupBy } from "@/lib/core/group-by";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import type { DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { edgesOf } from "./drawable";
import { moveNodes, type Edit, type Point } from "./edits";
import { COLUMN_GAP, NODE_WIDTH, nodeHeight, ROW_GAP } from "./measures";
import { outletsOf } from "./node-facts";
import { blocksOf, isCrowded, placeBlock, type Block } from "./team-layout";

export type Layout = ReadonlyMap<string, Point>;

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
export function storeLayout(layout: Layout): Edit {
  return (document) => (layout.size === 0 ? document : moveNodes(layout)(document));
}

export const tidyUp: Edit = (document) => moveNodes(arrange(document, document.nodes))(document);

function arrange(document: WorkflowDocument, nodes: DocumentNode[]): Layout {
  try {
    const blocks = blocksOf(nodes);
    // A team may spread out under its Supervisor's neighbours, unless something is in its way.
    const compact = inColumns(document, blocks, () => NODE_WIDTH);
    return isCrowded(blocks, compact) ? inColumns(document, blocks, ({ width }) => width) : compact;
  } catch {
    // Both recurse along paths, so a chain of a few thousand nodes overflows the stack.
    return inRows(nodes);
  }
}

function inColumns(
  document: WorkflowDocument,
  blocks: Block[],
  widthOf: (block: Block) => number,
): Layout {
  // Dagre keeps its nodes in plain objects, where an id such as "constructor" is already taken.
  const keys = new Map(blocks.map(({ node }, index) => [node.id, `node-${index}`]));
  const graph = new Graph().setGraph({ rankdir: "LR", ranksep: COLUMN_GAP, nodesep: ROW_GAP });
  const boxes = blocks.map((block) => {
    // As much room above a Supervisor as its team takes below keeps it in line with its neighbours.
    const height = 2 * block.height - nodeHeight(block.node);
    const box = { width: widthOf(block), height, x: 0, y: 0 };
    graph.setNode(keys.get(block.node.id) ?? "", box);
    return { block, box };
  });
  for (const edge of edgesOf(document)) {
    const [source, target] = [keys.get(edge.source), keys.get(edge.target)];
    if (source && target && source !== target) graph.setEdge(source, target, {});
  }
  runDagre(graph, { constraints: branchOrder(document, keys) });
  return new Map(
    boxes.flatMap(({ block, box }) =>
      placeBlock(block, { x: box.x - block.width / 2, y: box.y - nodeHeight(block.node) / 2 }),
    ),
  );
}

/** Keeps the nodes that follow a node's branches in the order of its handles. */
function branchOrder(document: WorkflowDocument, keys: Map<string, string>): OrderConstraint[] {
  const edges = edgesOf(document);
  const entrances = groupBy(edges, ({ target }) => target);
  // A join is left free: two nodes could ask for it on opposite sides.
  const arms = edges.filter(({ target }) => entrances.get(target)?.length === 1);
  const forks = new Set(edges.filter(({ branch }) => branch).map(({ source }) => source));
  return document.nodes.flatMap((node) => {
    if (!forks.has(node.id)) return [];
    const own = arms.filter(({ source }) => source === node.id);
    const targets = [...outletsOf(node), ERROR_BRANCH]
      .flatMap((outlet) => own.filter(({ branch = null }) => branch === outlet))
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
