import { kindOf } from "@/components/node-kinds";
import { groupBy } from "@/lib/core/group-by";
import type { DocumentEdge, WorkflowDocument } from "@/lib/core/workflow/document";
import { edgesOf } from "./drawable";
import { edgeKey, makeEdge } from "./edits";
import { outletOf, roleOf } from "./node-facts";
import { nodeName } from "./node-name";
import { canBeManaged, chainOfCommand, managersOf, type TeamLink } from "./teams";

/** The ids of the nodes that run before or after this one, the nearest first. */
export function reachable(
  document: WorkflowDocument,
  from: string,
  direction: "upstream" | "downstream",
): Set<string> {
  const near = direction === "upstream" ? "target" : "source";
  const far = direction === "upstream" ? "source" : "target";
  const edges = groupBy(edgesOf(document), (edge) => edge[near]);
  const found = new Set([from]);
  // The set grows while it is walked.
  for (const id of found) for (const edge of edges.get(id) ?? []) found.add(edge[far]);
  found.delete(from);
  return found;
}

/** Why the edge cannot be added, or null if it can. */
export function connectionFault(document: WorkflowDocument, edge: DocumentEdge): string | null {
  const source = document.nodes.find(({ id }) => id === edge.source);
  const target = document.nodes.find(({ id }) => id === edge.target);
  if (!source || !target) return "That node is no longer there.";
  if (source === target) return "A node cannot lead to itself.";
  if (roleOf(source) === "end") return "Nothing can follow an End: the run finishes there.";
  if (roleOf(target) === "start") return "Nothing can lead into Start: the run begins there.";
  const managed = [source, target].find(({ id }) => managersOf(document).has(id));
  if (managed) {
    return `“${nodeName(managed)}” is in a team, so its Supervisor decides when it runs. Take it out of the team to give it edges.`;
  }
  const keyOf = (it: DocumentEdge): string =>
    edgeKey(makeEdge(it.source, it.target, outletOf(source, it)));
  if (edgesOf(document).some((it) => keyOf(it) === keyOf(edge)))
    return "These are already connected.";
  if (!reachable(document, source.id, "upstream").has(target.id)) return null;
  return `That would make a cycle: “${nodeName(target)}” already runs before “${nodeName(source)}”.`;
}

/** Why the node cannot join the team, or null if it can. */
export function teamFault(document: WorkflowDocument, link: TeamLink): string | null {
  const worker = document.nodes.find(({ id }) => id === link.worker);
  if (!worker) return "That node is no longer there.";
  const name = `“${nodeName(worker)}”`;
  if (link.worker === link.manager) return "A Supervisor cannot manage itself.";
  if (!canBeManaged(worker.type)) {
    return `${kindOf(worker.type).label} nodes cannot be in a team: they only steer a run.`;
  }
  if (chainOfCommand(document, link.manager).includes(worker.id)) {
    return `That would make a circle: ${name} already manages this Supervisor.`;
  }
  const manager = document.nodes.find(({ id }) => id === managersOf(document).get(worker.id));
  if (manager) return `${name} is already in the team of “${nodeName(manager)}”.`;
  const isWired = edgesOf(document).some((it) => [it.source, it.target].includes(worker.id));
  return isWired
    ? `${name} has edges. Remove them first: a worker runs only when it is picked.`
    : null;
}
