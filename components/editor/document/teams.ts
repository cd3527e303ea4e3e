import { kindOf } from "@/components/node-kinds";
import { listOf, textOf } from "@/lib/core/json";
import { memoized } from "@/lib/core/memoized";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentNode, WorkflowDocument } from "@/lib/core/workflow/document";

export interface TeamLink {
  manager: string;
  worker: string;
}

/** No edge has such a key, so links and edges share the selection. */
export function linkKey({ manager, worker }: TeamLink): string {
  return JSON.stringify([manager, worker]);
}

export function hasTeam(node: DocumentNode): boolean {
  return kindOf(node.type).manages !== undefined;
}

export function canBeManaged(type: string): boolean {
  const { role, onlyRoutes } = kindOf(type);
  return !role && !onlyRoutes;
}

/** The ids that it lists, which need not be those of nodes. */
export function teamOf(node: DocumentNode): string[] {
  return hasTeam(node) ? listOf(configOf(node).managed_nodes).map(textOf) : [];
}

export function teamLinks({ nodes }: Pick<WorkflowDocument, "nodes">): TeamLink[] {
  return nodes
    .filter(hasTeam)
    .flatMap((node) => [...new Set(teamOf(node))].map((worker) => ({ manager: node.id, worker })));
}

const managersAmong = memoized(
  (nodes: DocumentNode[]) =>
    new Map(teamLinks({ nodes }).map(({ manager, worker }) => [worker, manager])),
);

/** The id of each managed node's Supervisor. Of two, which is a problem, the last. */
export function managersOf(document: WorkflowDocument): ReadonlyMap<string, string> {
  return managersAmong(document.nodes);
}

/** The node, its Supervisor, that one's, and so on. A circle is walked once. */
export function chainOfCommand(document: WorkflowDocument, id: string): string[] {
  const managers = managersOf(document);
  const chain = new Set([id]);
  // The set grows while it is walked.
  for (const member of chain) chain.add(managers.get(member) ?? id);
  return [...chain];
}

/** The nodes, and all that they manage, directly or not. */
export function withTeams(document: WorkflowDocument, ids: Iterable<string>): Set<string> {
  const teams = new Map(document.nodes.filter(hasTeam).map((node) => [node.id, teamOf(node)]));
  const found = new Set(ids);
  for (const id of found) for (const worker of teams.get(id) ?? []) found.add(worker);
  return found;
}

/** The keys under which the node's team, with the teams above and below it, saves results. */
export function memoryKeys(document: WorkflowDocument, id: string): string[] {
  const top = chainOfCommand(document, id).at(-1) ?? id;
  const members = withTeams(document, [top]);
  const workers = document.nodes.filter((node) => node.id !== top && members.has(node.id));
  return [...new Set(workers.map((node) => textOf(node.save_as) || node.id))];
}

/** Those that neither its own `read_keys` nor a Supervisor's above it hold back. */
export function readableKeys(document: WorkflowDocument, id: string): string[] {
  const chain = chainOfCommand(document, id);
  const limits = document.nodes
    .filter((node) => chain.includes(node.id))
    .map((node) => namedKeys(node, "read_keys"));
  return memoryKeys(document, id).filter((key) => limits.every((it) => it?.includes(key) ?? true));
}

/** Null for all keys. */
export function namedKeys(node: DocumentNode, which: "read_keys" | "write_keys"): string[] | null {
  const keys = node[which];
  return !Array.isArray(keys) || keys.includes("*") ? null : keys.map(textOf);
}
