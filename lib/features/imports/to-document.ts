// An operation as a workflow. Importing again changes only the parts that the service has changed.
import {
  canonicalJson,
  isJsonObject,
  listOf,
  objectOf,
  own,
  type Json,
  type JsonObject,
} from "@/lib/core/json";
import { derivedId } from "@/lib/platform/ids";
import { Unsupported, type Operation } from "./operation";

/** What all the workflows of one import share. */
export interface Service {
  /** With an operation's key, it names the workflow in a later import. */
  identity: string;
  name: string;
  nodeType: "http" | "mcp_tool";
  /** The node's keys that whoever imports has chosen, such as `credential`. */
  chosen: JsonObject;
}

const OUTPUTS = {
  http: { status: "{{ call.status }}", body: "{{ call.body }}" },
  mcp_tool: {
    text: "{{ call.text }}",
    data: "{{ call.structuredContent }}",
    files: "{{ call.files }}",
  },
};

/** The parts that are not keys of the calling node. */
const OF_DOCUMENT = ["name", "description", "tags"];

function partsOf(
  { name, description, tags, inputSchema, config }: Operation,
  service: Service,
): JsonObject {
  return {
    name,
    description,
    tags: [...new Set([service.name, ...tags])],
    input_schema: inputSchema,
    ...config,
  };
}

function digestOf(value: Json | undefined): string | undefined {
  return value === undefined ? undefined : derivedId(canonicalJson(value)).slice(0, 8);
}

export function newDocument(operation: Operation, service: Service, slug: string): JsonObject {
  const { identity, nodeType, chosen } = service;
  const { key, server } = operation;
  const blank = {
    format: 1,
    slug,
    nodes: [
      { id: "start", type: "start" },
      { id: "call", type: nodeType, config: server ? { base_url: server } : {} },
      { id: "end", type: "end", config: { output: OUTPUTS[nodeType] } },
    ] as JsonObject[],
    edges: [
      { source: "start", target: "call" },
      { source: "call", target: "end" },
    ],
    imported: { from: identity, operation: key, digests: {} },
  };
  if (nodeType === "http" && !server && !chosen.base_url)
    throw new Unsupported("The document does not say where it is served. Give a base URL.");
  return updatedDocument(blank, operation, service).document;
}

/**
 * The digests tell who has changed a part since the last import. What a builder changed is kept,
 * since it may be what keeps the workflow safe. `conflicts` are the parts that both have changed.
 */
export function updatedDocument(
  draft: JsonObject,
  operation: Operation,
  service: Service,
): { document: JsonObject; conflicts: string[] } {
  const document = structuredClone(draft);
  const start = configOf(document, "start");
  const call = Object.assign(configOf(document, service.nodeType), service.chosen);
  const imported = objectOf(document.imported);
  const earlier = objectOf(imported.digests);
  const parts = partsOf(operation, service);
  const digests: JsonObject = {};
  const conflicts: string[] = [];
  for (const key of Object.keys({ ...parts, ...earlier })) {
    const holder = OF_DOCUMENT.includes(key) ? document : key === "input_schema" ? start : call;
    const [offered, before, stored] = [
      digestOf(own(parts, key)),
      own(earlier, key),
      digestOf(own(holder, key)),
    ];
    const isEdited = stored !== before && stored !== offered;
    if (isEdited && offered !== before) conflicts.push(key);
    const digest = isEdited ? before : offered;
    if (digest !== undefined) digests[key] = digest;
    if (isEdited) continue;
    if (offered === undefined) delete holder[key];
    else holder[key] = parts[key] as Json;
  }
  const { writes } = operation;
  // A tool may stop being read-only. An approval that a builder has taken off stays off.
  if (writes && !imported.writes)
    document.access = { ...objectOf(document.access), approval: true };
  return { document: { ...document, imported: { ...imported, writes, digests } }, conflicts };
}

function configOf(document: JsonObject, type: string): JsonObject {
  const nodes = listOf(document.nodes)
    .filter(isJsonObject)
    .filter((it) => it.type === type);
  const node = nodes.length === 1 ? nodes[0] : nodes.find(({ id }) => id === "call");
  if (!node)
    throw new Unsupported(`Its workflow no longer has the ${type} node that the import made.`);
  return (node.config = objectOf(node.config));
}
