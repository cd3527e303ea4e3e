import { configOf, withConfig } from "@/lib/core/workflow/config-keys";
import type { DocumentEdge, DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";
import type { Change } from "../document/changes";
import { edgesOf } from "../document/drawable";
import { edgeKey } from "../document/edits";
import { ownPosition, positionOf } from "../document/layout";
import { NODE_WIDTH, nodeHeight } from "../document/measures";
import { hasTeam, teamLinks, teamOf } from "../document/teams";
import { sameJson } from "../document/values";
import { settingsOf } from "./field-changes";

/** Two documents drawn as one. What is the same in both is in neither map. */
export interface Overlay {
  document: WorkflowDocument;
  nodes: Map<string, Change["kind"]>;
  /** By edge key. A team link counts as an edge from the Supervisor. */
  edges: Map<string, "added" | "removed">;
}

export function overlay(before: WorkflowDocument, after: WorkflowDocument): Overlay {
  const old = new Map(before.nodes.map((node) => [node.id, node]));
  const kept = new Set(after.nodes.map(({ id }) => id));
  const removed = before.nodes.filter(({ id }) => !kept.has(id));

  const nodes: Overlay["nodes"] = new Map(removed.map(({ id }) => [id, "removed"]));
  for (const node of after.nodes) {
    const was = old.get(node.id);
    if (!was) nodes.set(node.id, "added");
    else if (!sameSettings(was, node)) nodes.set(node.id, "changed");
  }

  const [oldKeys, newKeys] = [connectionKeys(before), connectionKeys(after)];
  const edges: Overlay["edges"] = new Map();
  for (const key of oldKeys) if (!newKeys.has(key)) edges.set(key, "removed");
  for (const key of newKeys) if (!oldKeys.has(key)) edges.set(key, "added");

  const all = [...after.nodes.map((node) => withFormerTeam(node, old.get(node.id))), ...removed];
  const gone = edgesOf(before).filter((edge) => edges.has(edgeKey(edge)));
  const document = {
    ...after,
    nodes: fitTogether(after.nodes, removed) ? all : all.map(withoutPosition),
    edges: [...edgesOf(after), ...gone],
  };
  return { document, nodes, edges };
}

/** The order of a config's keys means nothing. */
function sameSettings(was: DocumentNode, now: DocumentNode): boolean {
  const [old, next] = [settingsOf(was), settingsOf(now)];
  return Object.keys({ ...old, ...next }).every((key) => sameJson(old[key], next[key]));
}

function connectionKeys(document: WorkflowDocument): Set<string> {
  const links = teamLinks(document).map((link): DocumentEdge => ({
    source: link.manager,
    target: link.worker,
  }));
  return new Set([...edgesOf(document), ...links].map(edgeKey));
}

function withFormerTeam(node: DocumentNode, was: DocumentNode | undefined): DocumentNode {
  if (!was || !hasTeam(node)) return node;
  const managed_nodes = [...new Set([...teamOf(node), ...teamOf(was)])];
  return withConfig(node, { ...configOf(node), managed_nodes });
}

/** Whether every node has a place, and no removed one lies under one that is there now. */
function fitTogether(present: DocumentNode[], removed: DocumentNode[]): boolean {
  if (removed.length === 0) return true;
  if (![...present, ...removed].every(ownPosition)) return false;
  return !removed.some((gone) => present.some((node) => overlap(gone, node)));
}

function overlap(one: DocumentNode, other: DocumentNode): boolean {
  const [first, second] = [positionOf(one), positionOf(other)];
  if (Math.abs(first.x - second.x) >= NODE_WIDTH) return false;
  return first.y < second.y + nodeHeight(other) && second.y < first.y + nodeHeight(one);
}

function withoutPosition(node: DocumentNode): DocumentNode {
  return { ...node, position: undefined };
}
