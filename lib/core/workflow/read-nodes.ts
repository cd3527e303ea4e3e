import type { Problem } from "../errors";
import { isJsonObject, own, type Json, type JsonObject } from "../json";
import { ERROR_BRANCH, UNKNOWN_KIND, type NodeDefinitions } from "../node-definition";
import { check, nearest } from "../parse";
import { configOf } from "./config-keys";
import { edgeSchema, nodeIdFault, nodeSchema, repeatSchema, retrySchema } from "./document";
import type { GraphNode } from "./graph";
import { readAccess, type MemoryAccess } from "./memory-keys";
import type { ReadAgent } from "./read-agents";

/** A node as far as it could be read. `config` is undefined when it has problems. */
export interface ReadNode extends GraphNode {
  typedConfig: JsonObject;
  manager: ReadNode | null;
  access: MemoryAccess;
  agent: ReadAgent | null;
  /** The project's variables that it reads. Null stands for all of them. */
  variables: Set<string | null>;
}

const UNKNOWN_DEFINITION = { ...UNKNOWN_KIND, config: nodeSchema };

const runKeys = nodeSchema.pick({ retry: true, repeat: true });

export function readNodes(
  items: Json[],
  definitions: NodeDefinitions,
  problems: Problem[],
): Map<string, ReadNode> {
  const nodes = new Map<string, ReadNode>();
  for (const [index, item] of items.entries()) {
    const shape = check(nodeSchema, item);
    if (!isJsonObject(item) || typeof item.id !== "string") {
      const message = `Node ${index + 1} needs an id and a type, both as text.`;
      problems.push({ code: "invalid_node", message, node_id: null, path: `nodes.${index}` });
      continue;
    }
    const id = item.id;
    if (!shape.ok) for (const it of shape.problems) problems.push({ ...it, node_id: id });
    const fault = nodeIdFault(id);
    if (fault) problems.push({ code: "invalid_node_id", message: fault, node_id: id, path: "id" });
    if (nodes.has(id)) {
      const message = `Two nodes have the id "${id}".`;
      problems.push({ code: "duplicate_node_id", message, node_id: id, path: "id" });
    } else nodes.set(id, readNode(id, item, definitions, problems));
  }
  return nodes;
}

function readNode(
  id: string,
  item: JsonObject,
  definitions: NodeDefinitions,
  problems: Problem[],
): ReadNode {
  const type = typeof item.type === "string" ? item.type : "";
  const definition = own(definitions, type);
  const { retry, repeat, ...typedConfig } = configOf(item);
  const node: ReadNode = {
    id,
    type,
    definition: definition ?? UNKNOWN_DEFINITION,
    typedConfig,
    manager: null,
    access: readAccess(id, item),
    agent: null,
    ...readRunKeys(id, item, { retry, repeat }, problems),
    endsRun: (definition?.role === "end" && !definition.alwaysFails) || !!definition?.mayEndRun,
    config: undefined,
    incoming: [],
    outgoing: [],
    position: -1,
    upstream: 0n,
    reads: new Set(),
    variables: new Set(),
  };
  if (!definition) {
    if (typeof item.type !== "string") return node;
    const known = Object.keys(definitions);
    const message = `There is no node type "${type}". Did you mean "${nearestType(type, definitions)}"? The types are ${known.join(", ")}.`;
    problems.push({ code: "unknown_node_type", message, node_id: id, path: "type" });
    return node;
  }
  const config = check(definition.config, node.typedConfig);
  if (config.ok) node.config = config.value;
  for (const found of config.ok ? (definition.check?.(config.value) ?? []) : config.problems) {
    problems.push({ ...found, node_id: id, path: `config.${found.path}` });
  }
  return node;
}

/** People also write the label that the editor shows, and "Super Agent" is nothing like its type. */
function nearestType(typed: string, definitions: NodeDefinitions): string | undefined {
  const types = new Map(
    Object.entries(definitions).flatMap(([type, { label }]) => [
      [type, type],
      [label.toLowerCase(), type],
    ]),
  );
  return types.get(nearest(typed.toLowerCase(), [...types.keys()]) ?? "");
}

/** These may stand on the node or in its config. The node's own comes first, and its faults are found with the node's shape. */
function readRunKeys(
  id: string,
  item: JsonObject,
  inConfig: unknown,
  problems: Problem[],
): Pick<GraphNode, "retry" | "repeat"> {
  const checked = check(runKeys, inConfig);
  for (const found of checked.ok ? [] : checked.problems)
    problems.push({ ...found, node_id: id, path: `config.${found.path}` });
  const { retry, repeat } = checked.ok ? checked.value : {};
  return {
    retry: (item.retry ? retrySchema.safeParse(item.retry).data : retry) ?? null,
    repeat: (item.repeat ? repeatSchema.safeParse(item.repeat).data : repeat) ?? null,
  };
}

/** Joins the nodes by their edges. An edge that is given twice counts once. */
export function readEdges(items: Json[], nodes: Map<string, ReadNode>, problems: Problem[]): void {
  const seen = new Set<string>();
  for (const [index, item] of items.entries()) {
    const path = `edges.${index}`;
    const edge = check(edgeSchema, item);
    if (!edge.ok) {
      for (const { code, message } of edge.problems) {
        problems.push({ code, message: `Edge ${index + 1}: ${message}`, node_id: null, path });
      }
      continue;
    }
    const source = nodes.get(edge.value.source);
    const target = nodes.get(edge.value.target);
    if (!source || !target) {
      const message = `Edge ${index + 1} names "${source ? edge.value.target : edge.value.source}", which is not a node.`;
      problems.push({ code: "unknown_node", message, node_id: null, path });
      continue;
    }
    const branch = edge.value.branch ?? source.definition.defaultBranch ?? null;
    if (branch !== ERROR_BRANCH && source.definition.mayEndRun) source.endsRun = false;
    const key = JSON.stringify([source.id, target.id, branch]);
    if (seen.has(key)) continue;
    seen.add(key);
    const joined = { source, target, branch };
    source.outgoing.push(joined);
    target.incoming.push(joined);
  }
}
