import type { DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { renameNode } from "@/lib/core/workflow/rename-node";
import { definitions } from "@/lib/nodes/definitions";
import { edgesOf } from "./drawable";
import { makeEdge } from "./edits";
import { hasTeam } from "./teams";

/**
 * Changes ids in order, and the references to them. Each change visits only the Supervisors and the
 * nodes that spell the id, so that renaming every node does not take quadratic time.
 */
export function renameNodes(
  document: WorkflowDocument,
  newIds: ReadonlyMap<string, string>,
): WorkflowDocument {
  const nodes = [...document.nodes];
  const mentions = placesByWord(nodes);
  const supervisors = nodes.flatMap((node, place) => (hasTeam(node) ? place : []));
  let { agents } = document;
  for (const [from, to] of newIds) {
    const places = [...new Set([...(mentions.get(from) ?? []), ...supervisors])];
    const part = { name: "", agents, nodes: places.flatMap((place) => nodes[place] ?? []) };
    const renamed = renameNode(part, from, to, definitions);
    for (const [index, node] of renamed.nodes.entries()) nodes[places[index] ?? 0] = node;
    agents = renamed.agents;
  }
  const edges = edgesOf(document).map(({ source, target, branch }) =>
    makeEdge(newIds.get(source) ?? source, newIds.get(target) ?? target, branch),
  );
  return { ...document, agents, nodes, edges };
}

function placesByWord(nodes: DocumentNode[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (const [place, node] of nodes.entries()) {
    const text = JSON.stringify(node).replaceAll(/\\./g, " ");
    const words = text.match(/[\p{L}\p{N}_-]+/gu) ?? [];
    // In code, a dash after an id is a minus.
    for (const word of new Set([node.id, ...words, ...words.flatMap((it) => it.split("-"))])) {
      const known = places.get(word);
      if (known) known.push(place);
      else places.set(word, [place]);
    }
  }
  return places;
}
