import { z } from "zod";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { MAX_DEPTH, type RunStatus } from "@/lib/core/run";
import { outsideEvaluations, runsListedFor, select } from "@/lib/features/executions/selection";
import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import type { NamedUser } from "@/lib/platform/access/run-user";
import { mayStart } from "@/lib/projects/open-to";
import { loadSnapshots, type Snapshot } from "@/lib/projects/snapshots";
import type { WorkflowSummary } from "@/lib/projects/views";
import {
  isAbout,
  passes,
  sortedBy,
  WORKFLOW_SORTS,
  WORKFLOW_STATUSES,
} from "@/lib/projects/workflow-filter";
import { searchNodes } from "./search-nodes";

interface Row {
  id: string;
  slug: string;
  name: string;
  description: string;
  tags: string[];
  published_version: number | null;
  draft_hash: string;
  snapshot_id: string | null;
  updated_at: Date;
  run_id: string | null;
  run_status: RunStatus;
  run_started_at: Date;
}

export const workflowQuerySchema = closedObject({
  search: plainText(200)
    .optional()
    .describe("In names, descriptions and tags and, for a builder, inside nodes."),
  tag: plainText(100).optional(),
  group: plainText(100).optional().describe("Those that are kept to it."),
  status: z.enum(WORKFLOW_STATUSES).optional(),
  sort: z.enum(WORKFLOW_SORTS).optional(),
  user_groups: plainText(4000)
    .optional()
    .describe("From a member's key that acts as users: a user's groups, with commas between."),
});

/** A member sees the published ones that are open to them, and only an admin sees other people's runs. */
export async function listWorkflows(
  actor: Actor,
  projectId: string,
  query: unknown = {},
): Promise<WorkflowSummary[]> {
  const role = await authorizeProject(actor, projectId, "member");
  const { search, sort, user_groups, ...filter } = parseRequest(workflowQuerySchema, query);
  const rows = await select<Row>(
    (
      bind,
    ) => `SELECT w.id, w.slug, w.name, w.description, w.tags, w.published_version, w.draft_hash, w.updated_at,
            v.snapshot_id, run.id AS run_id, run.status AS run_status, run.started_at AS run_started_at
     FROM workflows w
     LEFT JOIN versions v ON v.workflow_id = w.id AND v.number = w.published_version
     LEFT JOIN LATERAL (
       SELECT newest.* FROM generate_series(1, ${MAX_DEPTH}) level, LATERAL (
         SELECT id, status, started_at FROM executions e
         WHERE e.workflow_id = w.id AND e.depth = level AND ${outsideEvaluations("e")}
           AND ${runsListedFor(actor, role)(bind)}
         ORDER BY started_at DESC LIMIT 1
       ) newest
       ORDER BY started_at DESC LIMIT 1
     ) run ON true
     WHERE w.project_id = ${bind(projectId)} AND (${bind(role !== "member")} OR v.number IS NOT NULL)
     ORDER BY lower(${role === "member" ? "w.published_name" : "w.name"}), w.id`,
  );
  const snapshots = await loadSnapshots(rows.flatMap((row) => row.snapshot_id ?? []));
  const isOpen = await mayStart(actor, projectId, namedBy(user_groups));
  const text = search?.trim().toLowerCase();
  const inNodes = text && role !== "member" ? await searchNodes(projectId, text) : undefined;
  const found = rows.flatMap((row) => {
    const published = snapshots.get(row.snapshot_id ?? "");
    if (!isOpen(row.id, role === "member" ? (published?.groups ?? []) : [])) return [];
    const summary = toSummary(projectId, row, published, role === "member");
    if (!text) return summary;
    const matches = inNodes?.(row.id, published?.document) ?? [];
    return matches.length > 0 || isAbout(summary, text) ? { ...summary, matches } : [];
  });
  return sortedBy(
    sort,
    found.filter((workflow) => passes(workflow, filter)),
  );
}

/** Only the groups decide what is listed, so any id will do. */
function namedBy(groups: string | undefined): NamedUser {
  return groups ? { user_id: "anybody", user_groups: groups.split(",") } : {};
}

function toSummary(
  projectId: string,
  row: Row,
  published: Snapshot | undefined,
  hidesDraft: boolean,
): WorkflowSummary {
  const { name, description, tags } = hidesDraft && published ? published : row;
  return {
    id: row.id,
    project_id: projectId,
    slug: row.slug,
    ...{ name, description, tags },
    groups: published?.groups ?? [],
    published_version: row.published_version,
    has_unpublished_changes: row.draft_hash !== row.snapshot_id,
    has_super_agent: published?.traits.has("orchestrates") ?? false,
    updated_at: row.updated_at.toISOString(),
    last_run: row.run_id
      ? { id: row.run_id, status: row.run_status, started_at: row.run_started_at.toISOString() }
      : null,
  };
}
