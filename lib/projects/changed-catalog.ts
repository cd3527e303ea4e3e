// A catalog as it would be after a change. The one given stays as it is.
import { byIdAndSlug, type Catalog, type CatalogWorkflow } from "./catalog";

/** `workflow` has the slug that it would be published under. */
export function withPublished(
  catalog: Catalog,
  workflow: CatalogWorkflow,
  snapshotId: string,
): Catalog {
  const version = (workflow.version ?? 0) + 1;
  const published = { ...workflow, everPublished: true, version, snapshotId };
  const others = catalog.workflows.filter(({ id }) => id !== workflow.id);
  // A first publication comes after all the others.
  const place = workflow.everPublished
    ? catalog.workflows.findIndex(({ id }) => id === workflow.id)
    : others.filter(({ everPublished }) => everPublished).length;
  return withWorkflows(catalog, others.toSpliced(place, 0, published));
}

export function withWorkflows(catalog: Catalog, workflows: CatalogWorkflow[]): Catalog {
  return { ...catalog, workflows, workflowsByKey: byIdAndSlug(workflows) };
}
