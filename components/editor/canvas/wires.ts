import type { DocumentEdge, DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { edgesOf } from "../document/drawable";
import { edgeKey } from "../document/edits";
import { outletOf } from "../document/node-facts";
import { linkKey, teamLinks } from "../document/teams";
import { handleOf, NO_PORTS, portsByNode, TEAM_OUTLET, type Ports } from "./ports";

/** A team link counts as an edge from the Supervisor. */
export interface Wire {
  id: string;
  edge: DocumentEdge;
  sourceHandle: string;
}

/** The ports of each node, and each edge and team link whose ends exist, once. */
export function wiringOf(
  document: WorkflowDocument,
  nodes: ReadonlyMap<string, DocumentNode>,
): { ports: Map<string, Ports>; wires: Wire[] } {
  const edges = edgesOf(document).filter((it) => nodes.has(it.source) && nodes.has(it.target));
  const ports = portsByNode({ document, nodes }, edges);
  const wires = [...new Map(edges.map((edge) => [edgeKey(edge), edge]))].map(([id, edge]) => {
    const branch = outletOf(nodes.get(edge.source), edge);
    return { id, edge, sourceHandle: handleOf(ports.get(edge.source) ?? NO_PORTS, branch) };
  });
  const links = teamLinks(document)
    .filter(({ worker }) => nodes.has(worker))
    .map((link) => {
      const edge = { source: link.manager, target: link.worker };
      return { id: linkKey(link), edge, sourceHandle: TEAM_OUTLET };
    });
  return { ports, wires: [...wires, ...links] };
}
