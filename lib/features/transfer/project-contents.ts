import type { JsonObject } from "@/lib/core/json";
import { prisma } from "@/lib/platform/db/client";
import type { Workflow } from "@/lib/platform/db/generated/client";
import { loadCatalog, type Catalog } from "@/lib/projects/catalog";
import { loadSnapshots } from "@/lib/projects/snapshots";
import type { Names } from "./portable";

export interface StoredWorkflow {
  row: Workflow;
  draft: JsonObject;
  published: JsonObject | null;
}

export interface ProjectContents {
  catalog: Catalog;
  names: Names;
  /** By slug. */
  workflows: Map<string, StoredWorkflow>;
}

/** The same few queries for any number of workflows. With `slugs`, only their documents are read. */
export async function loadContents(projectId: string, slugs?: string[]): Promise<ProjectContents> {
  const catalog = await loadCatalog(projectId);
  const named = { where: { projectId }, select: { id: true, name: true } };
  const [rows, connections, credentials, collections] = await Promise.all([
    prisma().workflow.findMany({ where: { projectId, slug: slugs && { in: slugs } } }),
    prisma().connection.findMany(named),
    prisma().credential.findMany(named),
    prisma().collection.findMany(named),
  ]);
  const snapshotIdOf = ({ id }: Workflow): string | null =>
    catalog.workflowsByKey.get(id)?.snapshotId ?? null;
  const snapshots = await loadSnapshots(rows.flatMap((row) => snapshotIdOf(row) ?? []));
  const stored = (row: Workflow): StoredWorkflow => ({
    row,
    draft: row.draft as JsonObject,
    published: snapshots.get(snapshotIdOf(row) ?? "")?.document ?? null,
  });
  return {
    catalog,
    names: {
      workflow: new Map(catalog.workflows.map(({ id, slug }) => [id, slug])),
      connection: new Map(connections.map(({ id, name }) => [id, name])),
      collection: new Map(collections.map(({ id, name }) => [id, name])),
      credential: new Map(credentials.map(({ id, name }) => [id, name])),
    },
    workflows: new Map(rows.map((row) => [row.slug, stored(row)])),
  };
}
