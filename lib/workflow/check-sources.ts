import { nearest } from "@/lib/contract/parse";
import type { GraphNode } from "./graph";
import type { Reference } from "./reference";

/** The fields that a reference may name on these nodes' outputs, or null if any may be there. */
function fieldsOf(nodes: GraphNode[]): Set<string> | null {
  const fields = new Set<string>();
  // The set grows while it is walked, through the nodes that pass `previous` on.
  const sources = new Set(nodes);
  for (const node of sources) {
    const outputs = node.config === undefined ? null : node.definition.outputs?.(node.config);
    if (!outputs) return null;
    if (outputs !== "previous") for (const field of outputs) fields.add(field);
    else for (const source of deliverers(node, fields)) sources.add(source);
  }
  return fields;
}

/** The nodes that `previous` may come from. Where there are several, their ids are fields of it too. */
function deliverers(node: GraphNode, fields: Set<string>): GraphNode[] {
  const sources = [...new Set(node.incoming.map((edge) => edge.source))];
  if (sources.length > 1) for (const { id } of sources) fields.add(id);
  return sources;
}

/** Why a reference, whose root is sound, is neither a Start field nor an output of a node upstream. */
export function sourceFault(
  { root, path: [field], text }: Reference,
  node: GraphNode,
  nodes: Map<string, GraphNode>,
): string | null {
  const keyed = new Set<string>();
  let holders = [nodes.get(root) ?? []].flat();
  if (root === "input")
    holders = [...nodes.values()].filter((it) => it.definition.role === "start");
  else if (root === "previous") holders = deliverers(node, keyed);
  else if (holders.length === 0)
    return `"${text}" is neither a Start field nor an output of a node before this one.`;

  const fields = fieldsOf(holders);
  if (field === undefined || !fields || fields.has(String(field)) || keyed.has(String(field)))
    return null;
  const guess = nearest(String(field), [...fields]);
  const holder = root === "input" ? "Start has no field" : `"${root}" has no output`;
  return `${holder} "${field}".${guess ? ` Did you mean "${root}.${guess}"?` : ""}`;
}
