import { kindOf } from "@/components/node-kinds";
import { objectOf, textOf } from "@/lib/core/json";
import { referenceFields, textFields, type TextField } from "@/lib/core/workflow/config-fields";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { readableReferences, type Reference } from "@/lib/core/workflow/reference";
import { edgesOf } from "./drawable";
import { updateConfig, type Edit } from "./edits";
import { passesPrevious } from "./node-facts";
import { agentsOf, setAgentKey, usersOf } from "./shared-agents";
import { into } from "./upstream-references";
import { renameKey } from "./values";

/** A reference that reads an output of the node in question. */
interface Read {
  reference: Reference;
  /** Where the output's name is in its path. */
  depth: number;
  /** False for `previous` after a join, which may as well be another node's output. */
  isCertain: boolean;
}

interface Reader {
  /** A copy, whose config `fields` write to. */
  node: DocumentNode;
  fields: { field: TextField; reads: Read[] }[];
}

/** The output takes the new name, and so do the references that can only mean it. */
export function renameOutput(nodeId: string, from: string, to: string): Edit {
  return (document) => {
    const rewritten = new Map<string, DocumentNode>();
    for (const { node, fields } of readersOf(document, nodeId)) {
      for (const { field, reads } of fields) {
        const affected = reads.filter((read) => read.isCertain && outputOf(read) === from);
        if (affected.length === 0) continue;
        field.replace(affected.reduceRight((text, read) => redirect(text, read, to), field.text));
        rewritten.set(node.id, node);
      }
    }
    const nodes = document.nodes.map((node) => rewritten.get(node.id) ?? node);
    return updateConfig(nodeId, (config) => ({
      ...config,
      output_fields: renameKey(objectOf(config.output_fields), from, to),
    }))(renameInAgents({ ...document, nodes }, nodeId, from, to));
  };
}

/** In shared instructions `previous` follows only if it means the output to every node that uses them. */
function renameInAgents(
  document: WorkflowDocument,
  nodeId: string,
  from: string,
  to: string,
): WorkflowDocument {
  const deliveries = deliveriesOf(document, nodeId);
  return Object.entries(agentsOf(document)).reduce((edited, [id, agent]) => {
    const text = textOf(objectOf(agent).instructions);
    const users = usersOf(document, id).map((user) => deliveries.get(user.id));
    const affected = readableReferences(text, false).flatMap((reference) => {
      const reads = [users[0], ...users].map((delivery) => readOf(reference, nodeId, delivery));
      const isMeant = reads.every((it) => it?.isCertain && it.depth === reads[0]?.depth);
      return isMeant && reads[0] && outputOf(reads[0]) === from ? [reads[0]] : [];
    });
    if (affected.length === 0) return edited;
    const renamed = affected.reduceRight((it, read) => redirect(it, read, to), text);
    return setAgentKey(id, "instructions", renamed)(edited);
  }, document);
}

/** The references to outputs that the node does not have, unless `??` gives them a fallback. */
export function strandedReads(
  document: WorkflowDocument,
  nodeId: string,
  outputs: string[],
): { node: DocumentNode; reference: string }[] {
  return readersOf(document, nodeId).flatMap(({ node, fields }) => {
    const references = fields.flatMap(({ field, reads }) =>
      reads
        .filter((read) => !outputs.includes(outputOf(read)) && !hasFallback(field.text, read))
        .map(({ reference }) => reference.text),
    );
    return [...new Set(references)].map((reference) => ({ node, reference }));
  });
}

function outputOf({ reference, depth }: Read): string {
  return String(reference.path[depth]);
}

function hasFallback(text: string, { reference }: Read): boolean {
  const rest = text.slice(reference.offset + reference.text.length);
  return rest.trimStart().startsWith("??");
}

function redirect(text: string, { reference, depth }: Read, output: string): string {
  const { root, path, offset } = reference;
  const spelled = path.with(depth, output).reduce<string>(into, root);
  return text.slice(0, offset) + spelled + text.slice(offset + reference.text.length);
}

function readersOf(document: WorkflowDocument, nodeId: string): Reader[] {
  const deliveries = deliveriesOf(document, nodeId);
  return document.nodes.map((original) => {
    const node = structuredClone(original);
    const delivery = deliveries.get(node.id);
    const fields = referencesOf(node).map(({ field, references }) => ({
      field,
      reads: references.flatMap((it) => readOf(it, nodeId, delivery) ?? []),
    }));
    return { node, fields };
  });
}

/** How the output in question reaches a node as its `previous`. */
interface Delivery {
  /** After a join: the ids that `previous` may be keyed by, and the one that holds the output. */
  join?: { sources: Set<string>; holder: string };
}

function deliveriesOf(document: WorkflowDocument, nodeId: string): Map<string, Delivery> {
  const edges = edgesOf(document);
  const relays = new Set(document.nodes.filter(passesPrevious).map(({ id }) => id));
  const deliveries = new Map<string, Delivery>([[nodeId, {}]]);
  // The map grows while it is walked.
  for (const [holder, delivery] of deliveries) {
    if (holder !== nodeId && !relays.has(holder)) continue;
    for (const { source, target } of edges) {
      if (source !== holder || deliveries.has(target)) continue;
      const sources = new Set(edges.filter((it) => it.target === target).map((it) => it.source));
      deliveries.set(target, sources.size > 1 ? { join: { sources, holder } } : delivery);
    }
  }
  deliveries.delete(nodeId);
  return deliveries;
}

function readOf(reference: Reference, nodeId: string, delivery?: Delivery): Read | null {
  const { root, path } = reference;
  if (path.length === 0) return null;
  if (root === nodeId) return { reference, depth: 0, isCertain: true };
  if (root !== "previous" || !delivery) return null;
  const { join } = delivery;
  if (!join?.sources.has(String(path[0]))) return { reference, depth: 0, isCertain: !join };
  const isKeyed = path[0] === join.holder && path.length > 1;
  return isKeyed ? { reference, depth: 1, isCertain: true } : null;
}

function referencesOf(node: DocumentNode): { field: TextField; references: Reference[] }[] {
  const config = configOf(node);
  const declared = referenceFields(config, kindOf(node.type));
  const bare = new Set(declared.filter((field) => field.bare).map(({ path }) => path));
  return textFields(config, "*").map((field) => ({
    field,
    references: readableReferences(field.text, bare.has(field.path)),
  }));
}
