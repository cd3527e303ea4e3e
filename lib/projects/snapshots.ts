import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { AUTHOR_KIND, AUTHOR_TYPE } from "@/lib/core/author-kind";
import type { JsonObject } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import { nodeConfig } from "@/lib/core/node-config";
import { analyzeVersion, type Analysis } from "@/lib/core/workflow/analyze";
import { database, prisma, type Transaction } from "@/lib/platform/db/client";
import { givingWay } from "@/lib/platform/give-way";
import { nodeTypes } from "./node-types";
import { prepareSchemas } from "./prepare-schemas";

export interface Snapshot extends Analysis {
  id: string;
  document: JsonObject;
}

/** A run may hold these. A draft may not, so no builder can. */
const OWN_TYPES = { [AUTHOR_TYPE]: { ...AUTHOR_KIND, config: nodeConfig({}) } };

/** Snapshots never change, so what is cached is never stale. */
const cache = new LRUCache<string, Snapshot>({ maxSize: 40 * MEGABYTE });

/** Even the smallest holds a graph and a compiled check. The largest must fit, or each run would check it. */
function memoryOf(text: string): number {
  return Math.min(24 * 1024 + 4 * text.length, cache.maxSize / 2);
}

export function snapshotId(projectId: string, document: JsonObject): string {
  return createHash("sha256")
    .update(projectId)
    .update(JSON.stringify(document))
    .digest("base64url");
}

export async function storeSnapshot(
  projectId: string,
  document: JsonObject,
  client: Transaction = prisma(),
): Promise<string> {
  const id = snapshotId(projectId, document);
  await client.snapshot.createMany({ data: { id, projectId, document }, skipDuplicates: true });
  return id;
}

/** One query at most. */
export async function loadSnapshots(ids: string[]): Promise<Map<string, Snapshot>> {
  const found = new Map<string, Snapshot>();
  for (const id of ids) {
    const cached = cache.get(id);
    if (cached) found.set(id, cached);
  }
  const missing = ids.filter((id) => !found.has(id));
  if (missing.length === 0) return found;
  const { rows } = await database().pool.query<{ id: string; text: string }>(
    "SELECT id, document::text AS text FROM snapshots WHERE id = ANY($1)",
    [missing],
  );
  for await (const { id, text } of givingWay(rows)) {
    const document = JSON.parse(text) as JsonObject;
    await prepareSchemas(document);
    const snapshot = {
      ...analyzeVersion(document, { ...nodeTypes(), ...OWN_TYPES }),
      id,
      document,
    };
    cache.set(id, snapshot, { size: memoryOf(text) });
    found.set(id, snapshot);
  }
  return found;
}

export async function loadSnapshot(id: string): Promise<Snapshot> {
  const snapshot = (await loadSnapshots([id])).get(id);
  if (!snapshot) throw new Error(`The snapshot ${id} is missing from the database.`);
  return snapshot;
}
