// A project as it is, and as it would be after a change. Impact is the difference of the two.
import { buildOffer, type Offer } from "@/lib/ai/capabilities/candidates";
import { isJsonObject } from "@/lib/core/json";
import type { GraphNode } from "@/lib/core/workflow/graph";
import type { Catalog } from "@/lib/projects/catalog";
import {
  toProposed,
  withPublished,
  withWorkflows,
  type Proposal,
} from "@/lib/projects/changed-catalog";
import type { Snapshot } from "@/lib/projects/snapshots";
import type { Place } from "./views";

export interface ProjectState {
  catalog: Catalog;
  snapshots: Map<string, Snapshot>;
  offer: Offer;
}

export interface Comparison {
  /** The ids of the workflows that change. */
  changed: Set<string>;
  before: ProjectState;
  after: ProjectState;
}

export function stateOf(catalog: Catalog, snapshots: Map<string, Snapshot>): ProjectState {
  return { catalog, snapshots, offer: buildOffer(catalog, snapshots) };
}

/** The published version of the workflow with this id or slug. */
export function publishedIn(
  { catalog, snapshots }: ProjectState,
  key: string,
): Snapshot | undefined {
  return snapshots.get(catalog.workflowsByKey.get(key)?.snapshotId ?? "");
}

export function afterPublish(
  { catalog, snapshots }: ProjectState,
  proposals: Proposal[],
): ProjectState {
  const added = proposals.map(({ snapshot }) => [snapshot.id, snapshot] as const);
  return stateOf(
    withPublished(catalog, proposals.map(toProposed)),
    new Map([...snapshots, ...added]),
  );
}

export function afterUnpublish({ catalog, snapshots }: ProjectState, id: string): ProjectState {
  const workflows = catalog.workflows.map((workflow) =>
    workflow.id === id ? { ...workflow, version: null, snapshotId: null } : workflow,
  );
  return stateOf(withWorkflows(catalog, workflows), snapshots);
}

export function afterDelete({ catalog, snapshots }: ProjectState, id: string): ProjectState {
  const workflows = catalog.workflows.filter((workflow) => workflow.id !== id);
  return stateOf(withWorkflows(catalog, workflows), snapshots);
}

export function placeOf(workflowId: string, snapshot: Snapshot, node: GraphNode): Place {
  return {
    workflow_id: workflowId,
    workflow_name: snapshot.name,
    node_id: node.id,
    node_name: nameOf(node),
  };
}

export function nameOf({ config }: GraphNode): string | null {
  return (isJsonObject(config) && typeof config.name === "string" && config.name.trim()) || null;
}
