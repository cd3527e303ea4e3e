import { LRUCache } from "lru-cache";
import type { Problem } from "@/lib/contract/errors";
import { database } from "@/lib/db/client";
import type { Link } from "@/lib/workflow/analyze";

export interface CatalogWorkflow {
  id: string;
  slug: string;
  /** The draft's. */
  name: string;
  everPublished: boolean;
  version: number | null;
  snapshotId: string | null;
}

/** What a project holds that a document can name, at one revision of the project. */
export interface Catalog {
  revision: number;
  /** In order of first publication, then those never published. */
  workflows: CatalogWorkflow[];
  /** By id and by slug. */
  workflowsByKey: Map<string, CatalogWorkflow>;
  /** Ids and names. */
  connectionKeys: Set<string>;
}

const cache = new LRUCache<string, Catalog>({ max: 200 });

/** The catalog as of now: one small query while nothing has changed, and three when it has. */
export async function loadCatalog(projectId: string): Promise<Catalog> {
  const { pool } = database();
  // Read first, so that what is cached under a revision is never older than that revision.
  const project = await pool.query<{ revision: number }>({
    name: "project-revision",
    text: "SELECT revision FROM projects WHERE id = $1",
    values: [projectId],
  });
  const revision = project.rows[0]?.revision ?? 0;
  const cached = cache.get(projectId);
  if (cached?.revision === revision) return cached;

  const [{ rows: workflows }, { rows: connections }] = await Promise.all([
    pool.query<CatalogWorkflow>(
      `SELECT w.id, w.slug, w.name, w.publication_order IS NOT NULL AS "everPublished",
              v.number AS version, v.snapshot_id AS "snapshotId"
       FROM workflows w
       LEFT JOIN versions v ON v.workflow_id = w.id AND v.number = w.published_version
       WHERE w.project_id = $1
       ORDER BY w.publication_order NULLS LAST, w.id`,
      [projectId],
    ),
    pool.query<{ id: string; name: string }>(
      "SELECT id, name FROM connections WHERE project_id = $1",
      [projectId],
    ),
  ]);
  const catalog = {
    revision,
    workflows,
    workflowsByKey: new Map([
      ...workflows.map((workflow) => [workflow.slug, workflow] as const),
      ...workflows.map((workflow) => [workflow.id, workflow] as const),
    ]),
    connectionKeys: new Set(connections.flatMap(({ id, name }) => [id, name])),
  };
  cache.set(projectId, catalog);
  return catalog;
}

/** A problem for each link that names nothing in the project. */
export function linkProblems(links: Link[], catalog: Catalog): Problem[] {
  return links.flatMap(({ kind, target, node_id, path }) => {
    const known = kind === "workflow" ? catalog.workflowsByKey : catalog.connectionKeys;
    if (known.has(target)) return [];
    const message = `This project has no ${kind} "${target}".`;
    return [{ code: `unknown_${kind}`, message, node_id, path }];
  });
}
