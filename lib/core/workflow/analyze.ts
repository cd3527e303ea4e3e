import type { Problem } from "../errors";
import { isJsonObject, listOf, textOf, type Json, type JsonObject } from "../json";
import type { LinkField, NodeDefinitions, NodeTrait } from "../node-definition";
import { check } from "../parse";
import { referenceProblems } from "./check-references";
import { branchProblems, cycleProblems, roleProblems } from "./check-structure";
import { checkTests, stubbedWorkflows } from "./check-tests";
import { textFields } from "./config-fields";
import { budgetSchema, outlineSchema, type Budget } from "./document";
import { sortNodes, type Graph } from "./graph";
import { readAccess, type Access } from "./read-access";
import { agentLinks, shareAgents } from "./read-agents";
import { readEdges, readNodes, type ReadNode } from "./read-nodes";
import { formTeams, placeTeams, shareReads } from "./teams";
import { triggerProblems } from "./triggers";

/** Past this many, more would not help anybody and only cost time. */
const MAX_PROBLEMS = 200;

/** A workflow, connection or credential that a node names, by id, slug or name. */
export interface Link extends LinkField {
  /** The node starts this workflow and does not wait for it. */
  detached?: boolean;
  target: string;
  /** Null for an entry of `agents`, `triggers` or `tests`. Its path is then from the document. */
  node_id: string | null;
}

/** What a document says by itself, as far as it can be read. */
export interface Analysis extends Access {
  name: string;
  description: string;
  traits: Set<NodeTrait>;
  links: Link[];
  /** The nodes that need structured output, with the connection that each asks. */
  structuredOutputs: { connection: string | null; node_id: string; path: string }[];
  /** The connections that its nodes ask, by id or name. Null is the project's default. */
  connections: Set<string | null>;
  variables: string[] | "all";
  budget: Budget | null;
  problems: Problem[];
  /** Null when there are problems, other than those of its tests. */
  graph: Graph | null;
}

export function analyze(document: JsonObject, definitions: NodeDefinitions): Analysis {
  const outline = check(outlineSchema, document);
  const found: Problem[] = outline.ok ? [] : outline.problems;
  const byId = readNodes(listOf(document.nodes), definitions, found);
  readEdges(listOf(document.edges), byId, found);
  const nodes = [...byId.values()];
  shareAgents(document.agents, nodes, found);
  formTeams(byId, found);
  const unmanaged = nodes.filter((node) => !node.manager);
  const sorted = sortNodes(unmanaged);
  placeTeams(nodes);

  const problems = found.concat(roleProblems(unmanaged), cycleProblems(unmanaged));
  for (const node of nodes) {
    if (problems.length >= MAX_PROBLEMS) break;
    const ofNode = branchProblems(node).concat(referenceProblems(node, byId));
    problems.push(...ofNode.slice(0, MAX_PROBLEMS));
  }
  shareReads(nodes);

  const [start] = sorted;
  const inputSchema = problems.length === 0 && start?.definition.inputSchema?.(start.config);
  const bindings = (inputSchema && start?.definition.inputBindings?.(start.config)) || null;
  const graph = start && inputSchema ? { start, nodes: sorted, byId, inputSchema, bindings } : null;
  problems.push(...triggerProblems(document.triggers, graph));
  const tests = checkTests(document.tests, graph);
  const stubLinks = stubbedWorkflows(tests, (id) => byId.has(id)).map((stub): Link => ({
    ...stub,
    kind: "workflow",
    node_id: null,
    weak: true,
  }));
  return {
    name: textOf(document.name).trim() || "Untitled workflow",
    description: textOf(document.description).trim(),
    ...readAccess(document),
    traits: new Set(nodes.flatMap((node) => node.definition.traits ?? [])),
    links: nodes
      .flatMap(linksOf)
      .concat(agentLinks(document.agents), triggerLinks(document.triggers), stubLinks),
    structuredOutputs: nodes.flatMap(structuredOutputOf),
    connections: new Set(nodes.flatMap(connectionsOf)),
    variables: variablesOf(nodes),
    budget: budgetSchema.safeParse(document.budget).data ?? null,
    problems: problems.concat(tests.flatMap((test) => test.problems)).slice(0, MAX_PROBLEMS),
    graph: problems.length === 0 ? graph : null,
  };
}

function linksOf(node: ReadNode): Link[] {
  return (node.definition.links ?? []).flatMap((link) =>
    textFields(node.typedConfig, link.path).map(({ path, text }) => ({
      ...link,
      path: `config.${path}`,
      target: text,
      node_id: node.id,
      detached: node.config !== undefined && (node.definition.detaches?.(node.config) ?? false),
    })),
  );
}

function triggerLinks(section: Json | undefined): Link[] {
  return textFields(listOf(section), "*.credential").map(({ path, text }) => ({
    kind: "credential",
    path: `triggers.${path}`,
    target: text,
    node_id: null,
    // Callers of the workflow do not need it.
    weak: true,
  }));
}

function structuredOutputOf({ id, config, definition }: ReadNode): Analysis["structuredOutputs"] {
  const need = config !== undefined && definition.structuredOutputFrom?.(config);
  return need ? [{ connection: need.connection, node_id: id, path: `config.${need.path}` }] : [];
}

function connectionsOf({ config, definition }: ReadNode): (string | null)[] {
  if (!isJsonObject(config)) return [];
  return (definition.links ?? [])
    .filter(({ kind }) => kind === "connection")
    .map(({ path }) => textFields(config, path)[0]?.text ?? null);
}

function variablesOf(nodes: ReadNode[]): Analysis["variables"] {
  const read = new Set(nodes.flatMap((node) => [...node.variables]));
  return read.has(null) ? "all" : [...read].filter((name) => name !== null);
}
