// A catalog as it would be after a change. The one given stays as it is.
import { byIdAndSlug, type Catalog, type CatalogWorkflow } from "./catalog";
import type { Snapshot } from "./snapshots";

/** A workflow as it would be published. One that an import creates is in no catalog yet. */
export type Proposed = { id: string; slug: string; name: string; snapshotId: string };

/** The same, with its document. */
export interface Proposal {
  id: string;
  slug: string;
  snapshot: Snapshot;
}

export function toProposed({ id, slug, snapshot }: Proposal): Proposed {
  return { id, slug, name: snapshot.name, snapshotId: snapshot.id };
}

export function withPublished(catalog: Catalog, proposals: Proposed[]): Catalog {
  const published = new Map(
    proposals.map((proposed) => {
      const current = catalog.workflowsByKey.get(proposed.id);
      const version = (current?.version ?? 0) + 1;
      return [proposed.id, { ...current, ...proposed, everPublished: true, version }];
    }),
  );
  // A first publication comes after all the others, and before those never published.
  const earlier = catalog.workflows.filter(({ everPublished }) => everPublished);
  const ids = new Set([...earlier, ...proposals, ...catalog.workflows].map(({ id }) => id));
  const workflows = [...ids].flatMap(
    (id): CatalogWorkflow | [] => published.get(id) ?? catalog.workflowsByKey.get(id) ?? [],
  );
  return withWorkflows(catalog, workflows);
}

export function withWorkflows(catalog: Catalog, workflows: CatalogWorkflow[]): Catalog {
  return { ...catalog, workflows, workflowsByKey: byIdAndSlug(workflows) };
}
