import type { Problem } from "../errors";
import { isJsonObject, listOf, textOf, type Json, type JsonObject } from "../json";
import type { LinkField, NodeDefinitions, NodeTrait } from "../node-definition";
import { check } from "../parse";
import { readProblems } from "./check-reads";
import { referenceProblems } from "./check-references";
import { branchProblems, cycleProblems, roleProblems } from "./check-structure";
import { checkTests, stubbedWorkflows } from "./check-tests";
import { textFields } from "./config-fields";
import { budgetSchema, outlineSchema, type Budget } from "./document";
import type { Graph } from "./graph";
import { severalEndsProblems } from "./outlets";
import { readAccess, type Access } from "./read-access";
import { agentLinks } from "./read-agents";
import { readGraph, type ReadGraph } from "./read-graph";
import type { ReadNode } from "./read-nodes";
import { shareReads } from "./teams";
import { triggerProblems } from "./triggers";
import { WorkflowValues } from "./workflow-values";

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
  examples: string[];
  traits: Set<NodeTrait>;
  links: Link[];
  /** The nodes that need structured output, with the connection that each asks. */
  structuredOutputs: { connection: string | null; node_id: string; path: string }[];
  /** The connections that its nodes ask, by id or name. Null is the project's default. */
  connections: Set<string | null>;
  variables: string[] | "all";
  budget: Budget | null;
  problems: Problem[];
  /** Null when a problem leaves nothing that could be run. */
  graph: Graph | null;
}

/** For a draft. It also finds what would make runs fail or go wrong, which leaves its graph in place. */
export function analyze(document: JsonObject, definitions: NodeDefinitions): Analysis {
  const found: Problem[] = [];
  const graph = readGraph(document, definitions, found);
  const analysis = analyzeGraph(document, graph, found);
  const places = new Set(analysis.problems.map(placeOf));
  const problems = analysis.problems.concat(severalEndsProblems(graph.sorted));
  const values = new WorkflowValues(graph);
  for (const node of graph.byId.values()) {
    if (problems.length >= MAX_PROBLEMS) break;
    const more = readProblems(node, values).filter((it) => !places.has(placeOf(it)));
    problems.push(...more.slice(0, MAX_PROBLEMS - problems.length));
  }
  return { ...analysis, problems };
}

/** For a document that was accepted before. Its problems are only those that leave it without a graph, and its tests'. */
export function analyzeVersion(document: JsonObject, definitions: NodeDefinitions): Analysis {
  const found: Problem[] = [];
  return analyzeGraph(document, readGraph(document, definitions, found), found);
}

function placeOf({ node_id, path }: Problem): string {
  return `${node_id} ${path}`;
}

function analyzeGraph(
  document: JsonObject,
  { byId, sorted }: ReadGraph,
  inGraph: Problem[],
): Analysis {
  const outline = check(outlineSchema, document);
  const found = outline.ok ? inGraph : outline.problems.concat(inGraph);
  const nodes = [...byId.values()];
  const unmanaged = nodes.filter((node) => !node.manager);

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
    examples: listOf(document.examples)
      .map((example) => textOf(example).trim())
      .filter(Boolean),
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
    textFields(node.typedConfig, link.path)
      // A required link that is still empty has its problem from the node's schema.
      .filter(({ text }) => text !== "" || node.config !== undefined)
      .map(({ path, text }) => ({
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
