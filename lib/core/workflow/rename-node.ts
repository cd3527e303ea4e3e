import { isJsonObject, own } from "../json";
import type { NodeDefinitions } from "../node-definition";
import { referenceFields, textFields } from "./config-fields";
import { configOf, writtenConfigs } from "./config-keys";
import type { DocumentNode, WorkflowDocument } from "./document";
import { readableReferences, TEAM_ROOT, type Reference } from "./reference";
import { testsIn } from "./tests";

interface Renaming {
  from: string;
  to: string;
  /** The roots under which `memory.<from>` is the node's result. Empty if its id is not its key. */
  memoryRoots: Set<string>;
}

/** A copy of the document in which the node has the new id, wherever it is named. */
export function renameNode(
  document: WorkflowDocument,
  from: string,
  to: string,
  definitions: NodeDefinitions,
): WorkflowDocument {
  const copy = structuredClone(document);
  const memoryRoots = memoryRootsOf(copy.nodes, from, definitions);
  const renaming = { from, to, memoryRoots };
  // In a team, `previous` is `team`.
  const inTeam =
    memoryRoots.size > 0
      ? { from, to, memoryRoots: new Set([...memoryRoots, "previous"]) }
      : renaming;
  const renamed = (id: string): string => (id === from ? to : id);
  const managed = new Set(copy.nodes.flatMap((node) => teamOf(node, definitions)));
  for (const node of copy.nodes) {
    renameInConfig(node, managed.has(node.id) ? inTeam : renaming, definitions);
    node.id = renamed(node.id);
    if (memoryRoots.size === 0) continue;
    if (Array.isArray(node.read_keys)) node.read_keys = node.read_keys.map(renamed);
    if (Array.isArray(node.write_keys)) node.write_keys = node.write_keys.map(renamed);
  }
  for (const agent of Object.values(copy.agents ?? {})) {
    if (typeof agent?.instructions !== "string") continue;
    agent.instructions = renameInText(agent.instructions, false, renaming);
  }
  for (const edge of copy.edges ?? []) {
    edge.source = renamed(edge.source);
    edge.target = renamed(edge.target);
  }
  for (const test of testsIn(copy).filter(isJsonObject)) {
    if (!isJsonObject(test.stubs)) continue;
    const stubs = Object.entries(test.stubs).map(
      ([key, output]) => [renamed(key), output] as const,
    );
    test.stubs = Object.fromEntries(stubs);
  }
  return copy;
}

function teamOf(node: DocumentNode, definitions: NodeDefinitions): string[] {
  const path = own(definitions, node.type)?.manages;
  return path ? textFields(configOf(node), path).map(({ text }) => text) : [];
}

/** A key that `save_as` names, on this node or another, stays as it is. */
function memoryRootsOf(
  nodes: DocumentNode[],
  id: string,
  definitions: NodeDefinitions,
): Set<string> {
  const isItsKey = !nodes.some((node) => (node.id === id ? node.save_as : node.save_as === id));
  const managers = nodes.filter((node) => own(definitions, node.type)?.manages);
  return new Set(isItsKey ? [TEAM_ROOT, ...managers.map((node) => node.id)] : []);
}

function renameInConfig(
  node: DocumentNode,
  renaming: Renaming,
  definitions: NodeDefinitions,
): void {
  const definition = own(definitions, node.type);
  if (!definition) return;
  const idPaths = (definition.nodeIds ?? []).concat(definition.manages ?? []);
  for (const config of writtenConfigs(node)) {
    for (const field of referenceFields(config, definition)) {
      field.replace(renameInText(field.text, field.bare, renaming));
    }
    const { script } = definition;
    if (script) {
      for (const { text, replace } of textFields(config, script.path))
        replace(script.rename(text, renaming.from, renaming.to));
    }
    const ids = idPaths.flatMap((path) => textFields(config, path));
    for (const field of ids) if (field.text === renaming.from) field.replace(renaming.to);
  }
}

function renameInText(text: string, bare: boolean, renaming: Renaming): string {
  let renamed = "";
  let copied = 0;
  for (const reference of readableReferences(text, bare)) {
    const place = placeOfId(reference, renaming);
    if (place < 0) continue;
    renamed += text.slice(copied, reference.offset + place) + renaming.to;
    copied = reference.offset + place + renaming.from.length;
  }
  return renamed + text.slice(copied);
}

/** Where in the reference the id is written, or -1. */
function placeOfId({ root, path, text }: Reference, { from, memoryRoots }: Renaming): number {
  if (root === from) return 0;
  if (!memoryRoots.has(root) || path[0] !== "memory" || path[1] !== from) return -1;
  return text.indexOf(from, text.indexOf("memory", root.length) + "memory".length);
}
