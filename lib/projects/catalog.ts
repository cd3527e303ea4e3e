import { LRUCache } from "lru-cache";
import type { Problem } from "@/lib/core/errors";
import type { Analysis } from "@/lib/core/workflow/analyze";
import { isTestProblem } from "@/lib/core/workflow/tests";
import { database, prisma } from "@/lib/platform/db/client";
import type { Connection } from "@/lib/platform/db/generated/client";
import { sharedRead } from "@/lib/platform/db/together";
import { hasPrices } from "./connection-schema";
import { fallbackChain, optionsOf } from "./stored-connection";

export interface CatalogWorkflow {
  id: string;
  slug: string;
  /** The draft's. */
  name: string;
  /** The one that was last published. A run may show no other to its user. */
  publishedName?: string | null;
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
  credentialKeys: Set<string>;
  collectionKeys: Set<string>;
  /** The name of each connection with no structured output, by its id, its name, and null if it is the default. */
  unstructured: Map<string | null, string>;
  /** Likewise, for each whose cost cannot be counted: its own name, or its fallback's if that has no prices. */
  unpriced: Map<string | null, string>;
}

type CatalogConnection = Pick<Connection, "id" | "name" | "isDefault" | "options">;

const cache = new LRUCache<string, Catalog>({ max: 200 });

/** The catalog as of now: one small query while nothing has changed, and five when it has. */
export async function loadCatalog(projectId: string): Promise<Catalog> {
  const { pool } = database();
  // Read first, so that what is cached under a revision is never older than that revision.
  const [project] = await sharedRead<{ revision: number }>({
    name: "project-revision",
    text: "SELECT revision FROM projects WHERE id = $1",
    values: [projectId],
  });
  const revision = project?.revision ?? 0;
  const cached = cache.get(projectId);
  if (cached?.revision === revision) return cached;

  const [{ rows: workflows }, connections, credentials, collections] = await Promise.all([
    pool.query<CatalogWorkflow>(
      `SELECT w.id, w.slug, w.name, w.published_name AS "publishedName",
              w.publication_order IS NOT NULL AS "everPublished",
              v.number AS version, v.snapshot_id AS "snapshotId"
       FROM workflows w
       LEFT JOIN versions v ON v.workflow_id = w.id AND v.number = w.published_version
       WHERE w.project_id = $1
       ORDER BY w.publication_order NULLS LAST, w.id`,
      [projectId],
    ),
    prisma().connection.findMany({
      where: { projectId, kind: "chat" },
      select: { id: true, name: true, isDefault: true, options: true },
    }),
    prisma().credential.findMany({ where: { projectId }, select: { id: true, name: true } }),
    prisma().collection.findMany({ where: { projectId }, select: { id: true, name: true } }),
  ]);
  const catalog = {
    revision,
    workflows,
    workflowsByKey: byIdAndSlug(workflows),
    connectionKeys: new Set(connections.flatMap(({ id, name }) => [id, name])),
    credentialKeys: new Set(credentials.flatMap(({ id, name }) => [id, name])),
    collectionKeys: new Set(collections.flatMap(({ id, name }) => [id, name])),
    unstructured: byReference(connections, (row) =>
      optionsOf(row).structured_output === "none" ? row : undefined,
    ),
    unpriced: byReference(connections, (row) =>
      fallbackChain(row, connections).find((link) => !hasPrices(optionsOf(link))),
    ),
  };
  cache.set(projectId, catalog);
  return catalog;
}

/** For each way that a node may refer to a model server, the name of the connection that falls short. */
function byReference(
  connections: CatalogConnection[],
  fallingShort: (row: CatalogConnection) => CatalogConnection | undefined,
): Map<string | null, string> {
  const entries = connections.flatMap((row) => {
    const short = optionsOf(row).api !== "offline" && fallingShort(row);
    const keys = [row.id, row.name, ...(row.isDefault ? [null] : [])];
    return short ? keys.map((key) => [key, short.name] as const) : [];
  });
  return new Map(entries);
}

/** An id goes before a slug that is the same. */
export function byIdAndSlug(workflows: CatalogWorkflow[]): Catalog["workflowsByKey"] {
  const byKey = new Map(workflows.map((workflow) => [workflow.slug, workflow]));
  for (const workflow of workflows) byKey.set(workflow.id, workflow);
  return byKey;
}

/** What is wrong with a document in this project: links that name nothing, and connections that fall short. */
export function projectProblems(
  { links, structuredOutputs }: Pick<Analysis, "links" | "structuredOutputs">,
  catalog: Catalog,
): Problem[] {
  const known = {
    workflow: catalog.workflowsByKey,
    connection: catalog.connectionKeys,
    credential: catalog.credentialKeys,
    collection: catalog.collectionKeys,
  };
  const dangling = links
    .filter(({ kind, target }) => !known[kind].has(target))
    .map(({ kind, target, node_id, path }) => ({
      code: `unknown_${kind}`,
      message: isTestProblem({ node_id, path })
        ? `A test stubs "${target}", which is neither a node's id nor the slug of a workflow of this project.`
        : `This project has no ${kind} "${target}".`,
      node_id,
      path,
    }));
  const unable = structuredOutputs.flatMap(({ connection, node_id, path }) => {
    const name = catalog.unstructured.get(connection);
    const way = path === "config.output_fields" ? ", or declare one text field" : "";
    const message = `This node needs structured output, which the connection "${name}" does not do. Choose another${way}.`;
    return name === undefined
      ? []
      : [{ code: "structured_output_unsupported", message, node_id, path }];
  });
  return [...dangling, ...unable];
}
