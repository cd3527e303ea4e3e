import { objectOf } from "../json";
import { ERROR_BRANCH } from "../node-definition";
import { nearest } from "../parse";
import { ANY, fieldNames, originOf } from "../shape";
import type { GraphNode } from "./graph";
import type { Reference } from "./reference";

const MAX_GUESSED_FROM = 100;

/** Null where any field may be there. */
type Fields = Set<string> | null;

const outputs = new WeakMap<GraphNode, Fields>();
const arrivals = new WeakMap<GraphNode, Fields>();

function once(known: WeakMap<GraphNode, Fields>, node: GraphNode, find: () => Fields): Fields {
  if (!known.has(node)) known.set(node, find());
  return known.get(node) ?? null;
}

/** Adds the fields of these nodes' outputs to `fields`. */
function fieldsOf(nodes: GraphNode[], fields = new Set<string>()): Fields {
  // The set grows while it is walked, through the nodes that pass `previous` on.
  const sources = new Set(nodes);
  for (const node of sources) {
    const shape = node.config === undefined ? ANY : node.definition.output(objectOf(node.config));
    const own = originOf(shape) === "previous" ? "previous" : fieldNames(shape);
    if (!own) return null;
    if (node.outgoing.some(({ branch }) => branch === ERROR_BRANCH)) fields.add("error");
    if (own !== "previous") for (const field of own) fields.add(field);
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

function startOf(nodes: Map<string, GraphNode>): GraphNode | undefined {
  for (const node of nodes.values()) if (node.definition.role === "start") return node;
  return undefined;
}

/** Why a reference, whose root is sound, is neither a Start field nor an output of a node upstream. */
export function sourceFault(
  { root, path: [field], text }: Reference,
  node: GraphNode,
  nodes: Map<string, GraphNode>,
): string | null {
  const source = root === "input" ? startOf(nodes) : nodes.get(root);
  if (!source && root !== "previous") {
    return `"${text}" is neither a Start field nor an output of a node before this one.`;
  }
  const fields = source
    ? once(outputs, source, () => fieldsOf([source]))
    : once(arrivals, node, () => {
        const keyed = new Set<string>();
        return fieldsOf(deliverers(node, keyed), keyed);
      });
  if (field === undefined || !fields || fields.has(String(field))) return null;
  const guess = fields.size <= MAX_GUESSED_FROM && nearest(String(field), [...fields]);
  const holder = root === "input" ? "Start has no field" : `"${root}" has no output`;
  return `${holder} "${field}".${guess ? ` Did you mean "${root}.${guess}"?` : ""}`;
}
