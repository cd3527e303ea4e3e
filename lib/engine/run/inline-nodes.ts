import { isUpstream, type Graph, type GraphNode } from "@/lib/core/workflow/graph";

/**
 * DBOS matches checkpoints by their order, so the run's own workflow takes only effectful nodes
 * that the graph puts one after another. Each other one gets a DBOS workflow to itself.
 * Runs in flight depend on this choice staying the same from release to release.
 */
export function inlineNodes(graph: Graph): Set<GraphNode> {
  const inline = new Set<GraphNode>();
  let last: GraphNode | undefined;
  for (const node of graph.nodes) {
    if (node.definition.pure || (last && !isUpstream(last, node))) continue;
    inline.add(node);
    last = node;
  }
  return inline;
}
