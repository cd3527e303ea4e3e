import type { Problem } from "../errors";
import { isJsonObject } from "../json";
import type { MemoryKeys, Team } from "../node-definition";
import { textFields } from "./config-fields";
import { allows, narrowed } from "./memory-keys";
import type { ReadNode } from "./read-nodes";

/** The longest chain of managers, the one at the top being 1. */
const MAX_NESTING = 5;

type Fault = Pick<Problem, "code" | "message">;

/** The node and its managers, nearest first. It stops past the limit, where the document has a problem anyway. */
export function chainOf(node: ReadNode): ReadNode[] {
  const chain = [node];
  for (let it = node.manager; it && chain.length <= MAX_NESTING + 1; it = it.manager)
    chain.push(it);
  return chain;
}

export function topOf(node: ReadNode): ReadNode {
  return chainOf(node).at(-1) ?? node;
}

/** Gives each managed node its manager, and each manager's config its team. */
export function formTeams(nodes: Map<string, ReadNode>, problems: Problem[]): void {
  const teams = [...nodes.values()]
    .filter((node) => node.definition.manages)
    .map((manager) => ({ manager, workers: enlist(manager, nodes, problems) }));
  for (const { manager, workers } of teams) {
    if (chainOf(manager).length === MAX_NESTING + 1) {
      const message = `"${manager.id}" has ${MAX_NESTING} managers above it, up to "${topOf(manager).id}". Teams nest at most ${MAX_NESTING} deep.`;
      problems.push({ code: "nesting_too_deep", message, node_id: manager.id, path: "" });
    }
    for (const worker of workers) problems.push(...workerProblems(worker));
    if (isJsonObject(manager.config))
      manager.config = { ...manager.config, team: teamOf(manager, workers) };
  }
}

function enlist(manager: ReadNode, nodes: Map<string, ReadNode>, problems: Problem[]): ReadNode[] {
  const workers: ReadNode[] = [];
  for (const { path, text: id } of textFields(
    manager.typedConfig,
    `${manager.definition.manages}.*`,
  )) {
    const worker = nodes.get(id);
    if (worker?.manager === manager) continue;
    const fault = worker
      ? enlistmentFault(manager, worker)
      : {
          code: "unknown_managed_node",
          message: `"${manager.id}" manages "${id}", which is not a node.`,
        };
    if (fault) problems.push({ ...fault, node_id: manager.id, path: `config.${path}` });
    else if (worker) {
      worker.manager = manager;
      worker.endsRun = false;
      workers.push(worker);
    }
  }
  return workers;
}

function enlistmentFault(manager: ReadNode, worker: ReadNode): Fault | null {
  const { role, onlyRoutes, label } = worker.definition;
  if (role || onlyRoutes) {
    const message = `"${worker.id}" cannot be in a team: ${label} nodes do no work of their own.`;
    return { code: "cannot_be_managed", message };
  }
  const above: string[] = [];
  for (let it: ReadNode | null = manager; it; it = it.manager) {
    above.push(it.id);
    if (it !== worker) continue;
    const round = [...above.reverse(), worker.id].join(" → ");
    return { code: "manages_itself", message: `"${worker.id}" would manage itself: ${round}.` };
  }
  if (!worker.manager) return null;
  const message = `"${worker.id}" is already in the team of "${worker.manager.id}". A node has one manager.`;
  return { code: "several_managers", message };
}

function workerProblems(worker: ReadNode): Problem[] {
  const { id, manager, access } = worker;
  const problems: Problem[] = [];
  if (worker.incoming.length + worker.outgoing.length > 0) {
    const message = `"${id}" is run by "${manager?.id}", so it can have no edges. Remove them, or take it out of the team.`;
    problems.push({ code: "managed_node_has_edges", message, node_id: id, path: "" });
  }
  const denier = chainOf(worker).find((node) => !allows(node.access.write, access.key));
  if (denier) {
    const message = `"${id}" saves its result as "${access.key}", which the write_keys of "${denier.id}" do not allow.`;
    problems.push({
      code: "write_denied",
      message,
      node_id: id,
      path: denier === worker ? "write_keys" : "save_as",
    });
  }
  return problems;
}

function teamOf(manager: ReadNode, workers: ReadNode[]): Team {
  const readKeys = chainOf(manager).reduce<MemoryKeys>(
    (keys, node) => narrowed(node.access.read, keys),
    manager.access.read,
  );
  return {
    readKeys,
    workers: workers.map(({ id, typedConfig: { description }, access }) => ({
      id,
      description: typeof description === "string" ? description : "",
      key: access.key,
      readKeys: narrowed(readKeys, access.read),
    })),
  };
}

/** A team stands where the manager at its top does, and may read what that may. */
export function placeTeams(nodes: ReadNode[]): void {
  for (const node of nodes) {
    const { position, upstream } = topOf(node);
    Object.assign(node, { position, upstream });
  }
}

/** A manager hands its team the outputs that they refer to. */
export function shareReads(nodes: ReadNode[]): void {
  for (const node of nodes) {
    for (const manager of chainOf(node).slice(1))
      for (const id of node.reads) manager.reads.add(id);
  }
}
