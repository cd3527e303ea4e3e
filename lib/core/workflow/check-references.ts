import type { Problem } from "../errors";
import { textOf } from "../json";
import { nearest } from "../parse";
import { teamFault } from "./check-team-references";
import { referenceFields, repeatFields, type ReferenceField } from "./config-fields";
import { isUpstream } from "./graph";
import type { ReadNode } from "./read-nodes";
import {
  BUILT_IN_ROOTS,
  referencesIn,
  ReferenceSyntaxError,
  TEAM_ROOT,
  type Reference,
} from "./reference";
import { ruleProblems } from "./rule";
import { topOf } from "./teams";

const MAX_PROBLEMS_A_NODE = 50;

type Fault = Pick<Problem, "code" | "message">;

/** Checks that each reference of the node can be read and starts upstream, and fills in what it reads. */
export function referenceProblems(node: ReadNode, nodes: Map<string, ReadNode>): Problem[] {
  const problems: Problem[] = [];
  for (const field of referenceFields(node.typedConfig, node.definition)) {
    if (problems.length === MAX_PROBLEMS_A_NODE) break;
    const fault = fieldFault(field, node, nodes);
    if (fault) problems.push({ ...fault, node_id: node.id, path: `config.${field.path}` });
  }
  if (node.agent) {
    const { id, references } = node.agent;
    const fault = firstFault(references, false, node, nodes);
    const message = `In the instructions of the agent "${id}": ${fault?.message}`;
    if (fault) problems.push({ ...fault, message, node_id: node.id, path: "config.agent_id" });
  }
  noteScriptReads(node, nodes);
  return problems.concat(repeatProblems(node, nodes));
}

function repeatProblems(node: ReadNode, nodes: Map<string, ReadNode>): Problem[] {
  if (!node.repeat) return [];
  const faults = repeatFields(node).flatMap((field) => {
    const fault = fieldFault(field, node, nodes, node.id);
    return fault ? [{ ...fault, path: field.path }] : [];
  });
  const found = [...faults, ...ruleProblems(node.repeat.until, "repeat.until.right")];
  return found.map((it) => ({ ...it, node_id: node.id }));
}

function noteScriptReads(node: ReadNode, nodes: Map<string, ReadNode>): void {
  const { script } = node.definition;
  const reads = script?.reads(textOf(node.typedConfig[script.path])) ?? [];
  for (const {
    keys: [key],
    usesAll,
  } of reads.filter(({ root }) => root === "vars"))
    if (key || usesAll) node.variables.add(key ? String(key.name) : null);
  const named = reads.filter(({ root }) => root === "nodes");
  const readsAll = named.some(({ keys, usesAll }) => keys.length === 0 && usesAll);
  for (const id of readsAll ? nodes.keys() : named.map(({ keys }) => String(keys[0]?.name))) {
    const source = nodes.get(id);
    if (source && !source.manager && source.position >= 0 && isUpstream(source, node))
      node.reads.add(id);
  }
}

function fieldFault(
  field: ReferenceField,
  node: ReadNode,
  nodes: Map<string, ReadNode>,
  ownRoot?: string,
): Fault | null {
  // An empty required field is reported by the node's own schema.
  if (field.isSource ? field.text.trim() === "" : field.text === "") return null;
  try {
    const references = referencesIn(field.text, field.bare).filter(
      ({ root }) => root !== ownRoot && !field.ownRoots.includes(root),
    );
    return firstFault(references, field.isSource, node, nodes);
  } catch (error) {
    if (!(error instanceof ReferenceSyntaxError)) throw error;
    const hint = field.bare ? "" : " Write \\{{ for the braces themselves.";
    const message = `The reference in ${field.path} cannot be read: ${error.message}.${hint}`;
    return { code: "invalid_reference", message };
  }
}

function firstFault(
  references: Reference[],
  isSource: boolean,
  node: ReadNode,
  nodes: Map<string, ReadNode>,
): Fault | null {
  for (const reference of references) {
    const { root, path } = reference;
    if (root === "vars") node.variables.add(path[0]?.toString() ?? null);
    const readsTeam = root === TEAM_ROOT || (root === "previous" && node.manager !== null);
    const fault = readsTeam ? teamFault(reference, node) : rootFault(reference, node, nodes);
    const message = isSource && !readsTeam && (fault?.message ?? sourceFault(reference, nodes));
    if (message) return { code: "source_not_upstream", message };
    if (fault) return fault;
  }
  return null;
}

function sourceFault({ root, text }: Reference, nodes: Map<string, ReadNode>): string | null {
  if (root === "input" || root === "previous" || nodes.has(root)) return null;
  return `"${text}" is neither a Start field nor an output of a node before this one.`;
}

function rootFault(
  { root, text }: Reference,
  node: ReadNode,
  nodes: Map<string, ReadNode>,
): Fault | null {
  if (BUILT_IN_ROOTS.includes(root)) return null;
  if (root === "secrets") {
    return { code: "unknown_reference", message: `"${text}": secrets are never references.` };
  }
  const source = nodes.get(root);
  if (!source) {
    const guess = nearest(root, [...BUILT_IN_ROOTS, ...nodes.keys()]);
    const message = `"${text}" starts with "${root}", which is not a node. Did you mean "${guess}"?`;
    return { code: "unknown_reference", message };
  }
  if (source.manager) {
    const memory = node.manager ? "team.memory" : `${topOf(source).id}.memory`;
    const message = `"${text}" reads "${root}", which "${source.manager.id}" manages. Its result is in ${memory}.${source.access.key}.`;
    return { code: "reference_to_worker", message };
  }
  node.reads.add(root);
  const onCycle = node.position < 0;
  if (onCycle || (source.position >= 0 && isUpstream(source, node))) return null;
  const message = `"${text}" reads "${root}", which does not run before this node.`;
  return { code: "reference_not_upstream", message };
}
