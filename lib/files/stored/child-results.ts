import { looksLikeFileId } from "@/lib/core/file";
import type { Json } from "@/lib/core/json";
import { database } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";

export function possibleIds(value: Json): string[] {
  if (typeof value === "string") return looksLikeFileId(value) ? [value] : [];
  return typeof value === "object" && value ? Object.values(value).flatMap(possibleIds) : [];
}

/**
 * The files that a child's output names reach its parent, if they had reached the child: data that
 * only looks like a file grants nothing. Doing it twice changes nothing, so it needs no checkpoint.
 */
export async function handUpFiles(childId: string, parentId: string, output: Json): Promise<void> {
  const ids = possibleIds(output);
  if (ids.length === 0) return;
  await throughOutage(() =>
    database().pool.query(
      `INSERT INTO run_files (execution_id, file_id)
       SELECT $2, file_id FROM run_files WHERE execution_id = $1 AND file_id = ANY($3) FOR KEY SHARE
       ON CONFLICT DO NOTHING`,
      [childId, parentId, ids],
    ),
  );
}
