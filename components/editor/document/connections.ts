import type { DocumentEdge, WorkflowDocument } from "@/lib/workflow/document";
import { edgesOf } from "./drawable";
import { edgeKey, makeEdge } from "./edits";
import { outletOf, roleOf } from "./node-kinds";
import { nodeName } from "./node-name";

/** The ids of the nodes that run before or after this one, the nearest first. */
export function reachable(
  document: WorkflowDocument,
  from: string,
  direction: "upstream" | "downstream",
): Set<string> {
  const neighbours = new Map<string, string[]>();
  for (const { source, target } of edgesOf(document)) {
    const [near, far] = direction === "upstream" ? [target, source] : [source, target];
    const known = neighbours.get(near);
    if (known) known.push(far);
    else neighbours.set(near, [far]);
  }
  const found = new Set([from]);
  // The set grows while it is walked.
  for (const id of found) for (const next of neighbours.get(id) ?? []) found.add(next);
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
  const keyOf = (it: DocumentEdge): string =>
    edgeKey(makeEdge(it.source, it.target, outletOf(source, it)));
  if (edgesOf(document).some((it) => keyOf(it) === keyOf(edge)))
    return "These are already connected.";
  if (!reachable(document, source.id, "upstream").has(target.id)) return null;
  return `That would make a cycle: “${nodeName(target)}” already runs before “${nodeName(source)}”.`;
}
