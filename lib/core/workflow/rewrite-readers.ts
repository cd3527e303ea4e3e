// Makes references and scripts follow names that change.
import { groupBy } from "../group-by";
import { own, type JsonObject } from "../json";
import type { NodeDefinitions, ScriptField } from "../node-definition";
import { outerReferences, referenceFields, repeatFields, textFields } from "./config-fields";
import { writtenConfigs } from "./config-keys";
import type { DocumentNode, WorkflowDocument } from "./document";
import {
  fieldsWithin,
  lookUp,
  nodeDeclaration,
  union,
  valueAt,
  type Lookup,
} from "./possible-values";
import type { ReadGraph } from "./read-graph";
import type { ReadNode } from "./read-nodes";
import { into, type Key, type Reference } from "./reference";
import { WorkflowValues } from "./workflow-values";

/** By declaration. */
export type NewNames = ReadonlyMap<string, string>;

interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** `graph` is of the document, which still has the old names. Nodes that do not change are shared. */
export function rewriteReaders(
  document: WorkflowDocument,
  graph: ReadGraph,
  names: NewNames,
  definitions: NodeDefinitions,
): WorkflowDocument {
  const rewriter = new Rewriter(new WorkflowValues(graph), names);
  const nodes = document.nodes.map((original) => {
    const [reader, definition] = [graph.byId.get(original.id), own(definitions, original.type)];
    if (!reader || !definition) return original;
    const node = original.repeat ? structuredClone(original) : original;
    for (const { text, bare, replace } of repeatFields(node))
      replace(rewriter.text(text, bare, [reader]));
    return editConfigs(node, (config) => {
      const fields = [...referenceFields(config, definition), ...repeatFields(config)];
      for (const { text, bare, ownRoots, replace } of fields)
        replace(rewriter.text(text, bare, [reader], ownRoots));
      const { script } = definition;
      if (!script) return;
      for (const { text, replace } of textFields(config, script.path))
        replace(rewriter.script(text, script, reader));
    });
  });
  if (!document.agents) return { ...document, nodes };
  const agents = structuredClone(document.agents);
  const users = groupBy(graph.byId.values(), (node) => node.agent?.id);
  for (const [id, agent] of Object.entries(agents)) {
    if (typeof agent?.instructions !== "string") continue;
    agent.instructions = rewriter.text(agent.instructions, false, users.get(id) ?? [undefined]);
  }
  return { ...document, nodes, agents };
}

/** Lets `edit` change a copy of the node's config in place. Gives the node itself if it did not. */
export function editConfigs(node: DocumentNode, edit: (config: JsonObject) => void): DocumentNode {
  const copy = structuredClone(node);
  writtenConfigs(copy).forEach(edit);
  return JSON.stringify(copy) === JSON.stringify(node) ? node : copy;
}

class Rewriter {
  constructor(
    private readonly values: WorkflowValues,
    private readonly names: NewNames,
  ) {}

  /** Shared instructions have several readers, to each of which `previous` is something else. */
  text(
    text: string,
    bare: boolean,
    readers: (ReadNode | undefined)[],
    ownRoots: string[] = [],
  ): string {
    const replacements = outerReferences({ text, bare, ownRoots }).map((reference) => ({
      start: reference.offset,
      end: reference.offset + reference.text.length,
      text: this.reference(reference, readers),
    }));
    return replaced(text, replacements);
  }

  /** A script that may depend on an old name in a way that cannot be rewritten is marked. */
  script(text: string, script: ScriptField, reader: ReadNode): string {
    const replacements = new Map<number, Replacement>();
    const doubts = new Set<string>();
    const doubt = (from: unknown, to: string): unknown =>
      doubts.add(`${JSON.stringify(from)} is now ${JSON.stringify(to)}`);
    for (const { root, keys, usesAll } of script.reads(text)) {
      const value = this.values.scriptRoot(root, reader);
      const lookups = lookUp(
        value,
        keys.map(({ name }) => name),
      );
      for (const [at, { name, start, end, respell }] of keys.entries()) {
        const change = this.changeOf(lookups[at]);
        if (change?.isCertain) replacements.set(start, { start, end, text: respell(change.to) });
        else if (change) doubt(name, change.to);
      }
      for (const [name, field] of usesAll ? fieldsWithin(lookups.at(-1)?.found ?? value) : []) {
        const to = this.names.get(field.declaration);
        if (to !== undefined) doubt(name, to);
      }
    }
    const rewritten = replaced(text, [...replacements.values()]);
    return [...doubts].reduce(script.markForReview, rewritten);
  }

  /** A key that may also mean a field that keeps its name is read under both. */
  private reference(reference: Reference, readers: (ReadNode | undefined)[]): string {
    const { root, path, text, ends } = reference;
    const value = union(readers.map((reader) => this.values.root(root, reader)));
    const changes = lookUp(value, path).map((it, at) => this.changeOf(it, path.slice(at + 1)));
    const spell = (withDoubtful: boolean): string =>
      changes.reduce<string>(
        (spelled, change, at) => {
          const written = text.slice(ends[at], ends[at + 1]);
          if (!change || !(change.isCertain || withDoubtful)) return spelled + written;
          const isQuoted = written.startsWith("[");
          return isQuoted ? `${spelled}[${JSON.stringify(change.to)}]` : into(spelled, change.to);
        },
        this.names.get(nodeDeclaration(root)) ?? root,
      );
    return [...new Set([spell(true), spell(false)])].join(" ?? ");
  }

  /** A key does not mean a field in which the `rest` of its path finds nothing, if another fits. */
  private changeOf(
    lookup: Lookup | undefined,
    rest: Key[] = [],
  ): { to: string; isCertain: boolean } | null {
    const all = lookup?.meanings ?? [];
    const fitting = all.filter((field) => valueAt(field.value(), rest).length > 0);
    const names = (fitting.length > 0 ? fitting : all).map((it) => this.names.get(it.declaration));
    const to = names.find((name) => name !== undefined);
    if (to === undefined) return null;
    return { to, isCertain: !lookup?.mayBeUndeclared && names.every((name) => name === to) };
  }
}

function replaced(text: string, replacements: Replacement[]): string {
  let result = "";
  let copied = 0;
  for (const it of replacements.toSorted((one, other) => one.start - other.start)) {
    result += text.slice(copied, it.start) + it.text;
    copied = it.end;
  }
  return result + text.slice(copied);
}
