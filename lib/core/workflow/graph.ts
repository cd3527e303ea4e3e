import type { JsonObject } from "../json";
import type { InputBindings, NodeDefinition } from "../node-definition";
import type { Repeat, Retry } from "./document";

export interface GraphEdge {
  source: GraphNode;
  target: GraphNode;
  branch: string | null;
}

export interface GraphNode {
  id: string;
  type: string;
  definition: NodeDefinition;
  /** Parsed, with its defaults. */
  config: unknown;
  retry: Retry | null;
  repeat: Repeat | null;
  /** Its output is the run's, if it succeeds. */
  endsRun: boolean;
  incoming: GraphEdge[];
  outgoing: GraphEdge[];
  /** Its place in `Graph.nodes`. A managed node has that of the manager at the top. */
  position: number;
  /** One bit for each node upstream of it, by position. */
  upstream: bigint;
  /** The ids of the nodes that its references read, and those of its whole team. */
  reads: Set<string>;
}

/** A document that has no problems, ready to run. */
export interface Graph {
  start: GraphNode;
  /** Every node comes after all that are upstream of it. Managed nodes are left out. */
  nodes: GraphNode[];
  /** Managed nodes too. */
  byId: Map<string, GraphNode>;
  /** What a caller sends. The bound fields are not in it. */
  inputSchema: JsonObject;
  bindings: InputBindings | null;
}

export function isUpstream(candidate: GraphNode, node: GraphNode): boolean {
  return ((node.upstream >> BigInt(candidate.position)) & 1n) === 1n;
}

/**
 * Puts the nodes in running order and fills in `position` and `upstream`.
 * Nodes on a cycle, or downstream of one, are left out.
 */
export function sortNodes<Node extends GraphNode>(nodes: Node[]): Node[] {
  const awaited = new Map<GraphNode, number>(nodes.map((node) => [node, node.incoming.length]));
  const sorted = nodes.filter((node) => node.incoming.length === 0);
  // The list grows while it is walked.
  for (const [position, node] of sorted.entries()) {
    node.position = position;
    const lineage = node.upstream | (1n << BigInt(position));
    for (const { target } of node.outgoing) {
      target.upstream |= lineage;
      const left = (awaited.get(target) ?? 0) - 1;
      awaited.set(target, left);
      if (left === 0) sorted.push(target as Node);
    }
  }
  return sorted;
}

/** One cycle among the nodes that `sortNodes` left out, in the direction of its edges. */
export function findCycle(unsorted: Set<GraphNode>): GraphNode[] {
  const trail = new Set<GraphNode>();
  let [node] = unsorted;
  while (node && !trail.has(node)) {
    trail.add(node);
    node = node.incoming.find((edge) => unsorted.has(edge.source))?.source;
  }
  const backwards = [...trail];
  return node ? backwards.slice(backwards.indexOf(node)).reverse() : [];
}

export function leadsStraightToEnd({ outgoing }: GraphNode): boolean {
  return outgoing.some(({ target }) => target.endsRun && target.definition.role === "end");
}
