// Each of these gives a copy of the document in which a name, and all that reads it, has changed.
import { groupBy } from "../group-by";
import { isJsonObject, own, renameKey, type Json, type JsonObject } from "../json";
import type { NodeDefinitions } from "../node-definition";
import { textFields } from "./config-fields";
import { configOf, withConfig } from "./config-keys";
import type { DocumentNode, WorkflowDocument } from "./document";
import { fieldDeclaration, memoryDeclaration, nodeDeclaration } from "./possible-values";
import { readGraph, type ReadGraph } from "./read-graph";
import type { ReadNode } from "./read-nodes";
import type { Key } from "./reference";
import { editConfigs, rewriteReaders, type NewNames } from "./rewrite-readers";
import { topOf } from "./teams";

/** A worker's id is its key in the team's memory, unless the old or the new one is another's key too. */
export function renameNodes(
  document: WorkflowDocument,
  newIds: ReadonlyMap<string, string>,
  definitions: NodeDefinitions,
): WorkflowDocument {
  const graph = graphOf(document, definitions);
  const writers = writersOf(graph);
  const names = new Map([...newIds].map(([from, to]) => [nodeDeclaration(from), to]));
  const keepingKey = new Set<string>();
  for (const { id, save_as } of document.nodes) {
    const [worker, to] = [graph.byId.get(id), newIds.get(id)];
    if (!worker?.manager || to === undefined || save_as) continue;
    const key = keyOf(worker);
    if (writers.get(key)?.length === 1 && !writers.has(keyOf(worker, to))) names.set(key, to);
    else keepingKey.add(id);
  }

  const renamed = (id: string): string => newIds.get(id) ?? id;
  const rewritten = rewriteReaders(document, graph, names, definitions);
  const nodes = rewritten.nodes.map((node) => {
    const { nodeIds = [], manages = [] } = own(definitions, node.type) ?? {};
    const edited = editConfigs(withKeys(node, graph, names), (config) => {
      const ids = nodeIds.concat(manages).flatMap((path) => textFields(config, path));
      for (const { text, replace } of ids) replace(renamed(text));
    });
    if (!newIds.has(node.id)) return edited;
    return {
      ...edited,
      id: renamed(node.id),
      ...(keepingKey.has(node.id) && { save_as: node.id }),
    };
  });
  const edges = document.edges?.map((edge) => ({
    ...edge,
    source: renamed(edge.source),
    target: renamed(edge.target),
  }));
  return [...newIds].reduce<WorkflowDocument>(
    (edited, [from, to]) => {
      const stubbed = renameInSection(edited, "tests", ["stubs", from], to);
      return renameInSection(stubbed, "tests", ["expect", "steps", from], to);
    },
    { ...rewritten, nodes, ...(edges && { edges }) },
  );
}

/** `path` is the field's place in the node's output, with 0 for the items of a list. */
export function renameField(
  document: WorkflowDocument,
  { nodeId, path }: { nodeId: string; path: Key[] },
  to: string,
  definitions: NodeDefinitions,
): WorkflowDocument {
  const graph = graphOf(document, definitions);
  const { renameOutput, role } = graph.byId.get(nodeId)?.definition ?? {};
  if (!renameOutput || path.at(-1) === to) return document;
  const names = new Map([[fieldDeclaration(nodeId, path), to]]);
  const rewritten = rewriteReaders(document, graph, names, definitions);
  const nodes = rewritten.nodes.map((node) =>
    node.id === nodeId ? withConfig(node, renameOutput(configOf(node), path, to)) : node,
  );
  const renamed = { ...rewritten, nodes };
  if (role !== "start") return renameInSection(renamed, "tests", ["stubs", nodeId, ...path], to);
  const input = ["input", ...path];
  return renameInSection(renameInSection(renamed, "tests", input, to), "triggers", input, to);
}

/** Sets a worker's `save_as`, or with "" removes it. Readers stay with a key that another worker still writes. */
export function renameMemoryKey(
  document: WorkflowDocument,
  workerId: string,
  saveAs: string,
  definitions: NodeDefinitions,
): WorkflowDocument {
  const graph = graphOf(document, definitions);
  const worker = graph.byId.get(workerId);
  const isItsOwn = worker?.manager && writersOf(graph).get(keyOf(worker))?.length === 1;
  const names = new Map(isItsOwn ? [[keyOf(worker), saveAs || workerId]] : []);
  const rewritten = rewriteReaders(document, graph, names, definitions);
  const nodes = rewritten.nodes.map((original) => {
    const node = withKeys(original, graph, names);
    if (node.id !== workerId) return node;
    const { save_as: _old, ...rest } = node;
    return saveAs ? { ...node, save_as: saveAs } : rest;
  });
  return { ...rewritten, nodes };
}

function graphOf(document: WorkflowDocument, definitions: NodeDefinitions): ReadGraph {
  return readGraph(document as JsonObject, definitions);
}

function keyOf(member: ReadNode, key = member.access.key): string {
  return memoryDeclaration(topOf(member).id, key);
}

function writersOf({ byId }: ReadGraph): Map<string, ReadNode[]> {
  const workers = [...byId.values()].filter((node) => node.manager);
  return groupBy(workers, (worker) => keyOf(worker));
}

/** The node with the new names in its `read_keys` and `write_keys`. */
function withKeys(node: DocumentNode, { byId }: ReadGraph, names: NewNames): DocumentNode {
  const member = byId.get(node.id);
  return (["read_keys", "write_keys"] as const).reduce((edited, list) => {
    const keys = node[list];
    if (!member || !Array.isArray(keys)) return edited;
    return { ...edited, [list]: keys.map((key) => names.get(keyOf(member, key)) ?? key) };
  }, node);
}

/** Tests and triggers hold inputs and outputs as plain values. */
function renameInSection(
  document: WorkflowDocument,
  section: "tests" | "triggers",
  path: Key[],
  to: string,
): WorkflowDocument {
  const entries = document[section] as Json | undefined;
  return entries ? { ...document, [section]: renameInValue(entries, [0, ...path], to) } : document;
}

/** A value in which the field at the path is called `to`. A number stands for every item of a list. */
export function renameInValue(value: Json, [key, ...rest]: Key[], to: string): Json {
  if (typeof key === "number")
    return Array.isArray(value) ? value.map((item) => renameInValue(item, rest, to)) : value;
  if (key === undefined || !isJsonObject(value) || !Object.hasOwn(value, key)) return value;
  if (rest.length === 0) return renameKey(value, key, to);
  return { ...value, [key]: renameInValue(value[key] ?? null, rest, to) };
}
