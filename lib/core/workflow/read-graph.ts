import type { Problem } from "../errors";
import { listOf, type JsonObject } from "../json";
import type { NodeDefinitions } from "../node-definition";
import { sortNodes } from "./graph";
import { shareAgents } from "./read-agents";
import { readEdges, readNodes, type ReadNode } from "./read-nodes";
import { formTeams, placeTeams } from "./teams";

export interface ReadGraph {
  byId: Map<string, ReadNode>;
  /** In running order, without managed nodes and those that a cycle holds up. */
  sorted: ReadNode[];
}

/** A document's nodes with their edges, agents and teams, as far as they can be read. */
export function readGraph(
  document: JsonObject,
  definitions: NodeDefinitions,
  problems: Problem[] = [],
): ReadGraph {
  const byId = readNodes(listOf(document.nodes), definitions, problems);
  readEdges(listOf(document.edges), byId, problems);
  const nodes = [...byId.values()];
  shareAgents(document.agents, nodes, problems);
  formTeams(byId, problems);
  const sorted = sortNodes(nodes.filter((node) => !node.manager));
  placeTeams(nodes);
  return { byId, sorted };
}
