import { MAX_DEPTH, type RunStatus } from "@/lib/core/run";
import { runsSeenBy, select } from "@/lib/features/executions/selection";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { loadSnapshots } from "@/lib/projects/snapshots";
import type { WorkflowSummary } from "@/lib/projects/views";

interface Row {
  id: string;
  slug: string;
  name: string;
  description: string;
  published_version: number | null;
  draft_hash: string;
  snapshot_id: string | null;
  updated_at: Date;
  run_id: string | null;
  run_status: RunStatus;
  run_started_at: Date;
}

/** By name. A member sees the published ones, and only an admin sees other people's runs. */
export async function listWorkflows(actor: Actor, projectId: string): Promise<WorkflowSummary[]> {
  const role = await authorizeProject(actor, projectId, "member");
  const rows = await select<Row>(
    (
      bind,
    ) => `SELECT w.id, w.slug, w.name, w.description, w.published_version, w.draft_hash, w.updated_at,
            v.snapshot_id, run.id AS run_id, run.status AS run_status, run.started_at AS run_started_at
     FROM workflows w
     LEFT JOIN versions v ON v.workflow_id = w.id AND v.number = w.published_version
     LEFT JOIN LATERAL (
       SELECT newest.* FROM generate_series(1, ${MAX_DEPTH}) level, LATERAL (
         SELECT id, status, started_at FROM executions e
         WHERE e.workflow_id = w.id AND e.depth = level
           AND ${runsSeenBy(actor, role)(bind)}
         ORDER BY started_at DESC LIMIT 1
       ) newest
       ORDER BY started_at DESC LIMIT 1
     ) run ON true
     WHERE w.project_id = ${bind(projectId)} AND (${bind(role !== "member")} OR v.number IS NOT NULL)
     ORDER BY lower(${role === "member" ? "w.published_name" : "w.name"}), w.id`,
  );
  const snapshots = await loadSnapshots(rows.flatMap((row) => row.snapshot_id ?? []));
  return rows.map((row) => {
    const published = snapshots.get(row.snapshot_id ?? "");
    const shown = role === "member" && published ? published : row;
    return {
      id: row.id,
      project_id: projectId,
      slug: row.slug,
      name: shown.name,
      description: shown.description,
      published_version: row.published_version,
      has_unpublished_changes: row.draft_hash !== row.snapshot_id,
      has_super_agent: published?.traits.has("orchestrates") ?? false,
      updated_at: row.updated_at.toISOString(),
      last_run: row.run_id
        ? { id: row.run_id, status: row.run_status, started_at: row.run_started_at.toISOString() }
        : null,
    };
  });
}
