import { cutText, listOf, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { ERROR_BRANCH } from "@/lib/core/node-definition";
import { configOf, withConfig } from "@/lib/core/workflow/config-keys";
import type { DocumentEdge, DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import { asDraft, edgesOf } from "./drawable";
import { hasTeam, linkKey, teamOf, type TeamLink } from "./teams";
import { withKey } from "./values";

/**
 * A change to a document. It leaves its argument alone and shares all that it does not touch, so
 * history is cheap and an unchanged node is not drawn again.
 */
export type Edit = (document: WorkflowDocument) => WorkflowDocument;

export interface Point {
  x: number;
  y: number;
}

export function setDocumentKey(key: string, value: Json | undefined): Edit {
  return (document) => withKey(asDraft(document), key, value) as unknown as WorkflowDocument;
}

/** The draft for another workflow beside this one. */
export function asCopy(draft: JsonObject): JsonObject {
  return {
    ...withKey(draft, "slug", undefined),
    name: `${cutText(textOf(draft.name), 190)} (copy)`,
  };
}

export function updateConfig(id: string, change: (config: JsonObject) => JsonObject): Edit {
  return (document) => ({
    ...document,
    nodes: document.nodes.map((node) =>
      node.id === id ? withConfig(node, change(configOf(node))) : node,
    ),
  });
}

export function setConfigKey(id: string, key: string, value: Json | undefined): Edit {
  return updateConfig(id, (config) => withKey(config, key, value));
}

/** Sets a key of the node itself, beside its config. */
export function setNodeKey(id: string, key: string, value: Json | undefined): Edit {
  const change = (node: DocumentNode): DocumentNode =>
    withKey(node as JsonObject, key, value) as DocumentNode;
  return (document) => ({
    ...document,
    nodes: document.nodes.map((node) => (node.id === id ? change(node) : node)),
  });
}

export function moveNodes(positions: ReadonlyMap<string, Point>): Edit {
  const move = (node: DocumentNode): DocumentNode => {
    const to = positions.get(node.id);
    return to ? { ...node, position: { x: Math.round(to.x), y: Math.round(to.y) } } : node;
  };
  return (document) => ({ ...document, nodes: document.nodes.map(move) });
}

export function makeEdge(source: string, target: string, branch?: string | null): DocumentEdge {
  return typeof branch === "string" ? { source, target, branch } : { source, target };
}

/** Two edges with the same key are the same edge. */
export function edgeKey({ source, target, branch }: DocumentEdge): string {
  return JSON.stringify([source, target, branch ?? null]);
}

export function addEdge(edge: DocumentEdge): Edit {
  const key = edgeKey(edge);
  return (document) =>
    edgesOf(document).some((it) => edgeKey(it) === key)
      ? document
      : { ...document, edges: [...edgesOf(document), edge] };
}

export function addWorker({ manager, worker }: TeamLink): Edit {
  return updateConfig(manager, (config) => ({
    ...config,
    managed_nodes: [...listOf(config.managed_nodes), worker],
  }));
}

/** A worker that leaves a team no longer gives its result. */
function dismiss(nodes: DocumentNode[], leaves: (link: TeamLink) => boolean): DocumentNode[] {
  return nodes.map((node) => {
    const stays = (worker: string): boolean => !leaves({ manager: node.id, worker });
    if (!hasTeam(node) || teamOf(node).every(stays)) return node;
    const config: JsonObject = { ...configOf(node), managed_nodes: teamOf(node).filter(stays) };
    const kept = stays(textOf(config.result_from));
    return withConfig(node, kept ? config : withKey(config, "result_from", undefined));
  });
}

/** Takes the keys of edges and of team links. */
export function removeEdges(keys: readonly string[]): Edit {
  const removed = new Set(keys);
  return (document) => ({
    ...document,
    nodes: dismiss(document.nodes, (link) => removed.has(linkKey(link))),
    edges: edgesOf(document).filter((edge) => !removed.has(edgeKey(edge))),
  });
}

/** Removing one link of a chain closes the gap. */
export function removeNodes(ids: readonly string[]): Edit {
  const removed = new Set(ids);
  return (document) => {
    const edges = edgesOf(document);
    const rest: WorkflowDocument = {
      ...document,
      nodes: dismiss(
        document.nodes.filter(({ id }) => !removed.has(id)),
        ({ worker }) => removed.has(worker),
      ),
      edges: edges.filter(({ source, target }) => !removed.has(source) && !removed.has(target)),
    };
    const incoming = edges.filter((edge) => !removed.has(edge.source) && removed.has(edge.target));
    const outgoing = edges.filter(
      ({ source, target, branch }) =>
        removed.has(source) && !removed.has(target) && branch !== ERROR_BRANCH,
    );
    const [next, other] = new Set(outgoing.map((edge) => edge.target));
    if (removed.size !== 1 || next === undefined || other !== undefined) return rest;
    return incoming
      .filter(({ source }) => source !== next)
      .reduce((bridged, edge) => addEdge({ ...edge, target: next })(bridged), rest);
  };
}
