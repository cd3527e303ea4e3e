import { notFound, RequestError } from "@/lib/core/errors";
import type { Actor, Role } from "@/lib/platform/access/actor";
import { authorize, isPossibleId } from "@/lib/platform/access/authorize";
import { sharedRead } from "@/lib/platform/db/shared-read";

export interface FoundWorkflow {
  id: string;
  projectId: string;
  slug: string;
  /** The draft's, but for a member the one that was last published. */
  name: string;
  version: number | null;
  snapshotId: string | null;
}

/** Finds a workflow for an actor who holds the role, by id, or by slug if only one has it. */
export async function findWorkflow(
  actor: Actor,
  key: string,
  needed: Role,
): Promise<FoundWorkflow> {
  if (!isPossibleId(key)) throw notFound("workflow");
  const rows = await sharedRead<FoundWorkflow & { publishedName: string | null }>({
    name: "find-workflow",
    text: `SELECT w.id, w.project_id AS "projectId", w.slug, w.name, w.published_name AS "publishedName",
                  v.number AS version, v.snapshot_id AS "snapshotId"
           FROM workflows w
           LEFT JOIN versions v ON v.workflow_id = w.id AND v.number = w.published_version
           WHERE (w.id = $1 OR w.slug = $1)
             AND ($2::text IS NULL OR w.project_id IN (SELECT project_id FROM members WHERE user_id = $2))
             AND ($3::text IS NULL OR w.project_id = $3)
           ORDER BY w.id = $1 DESC
           LIMIT 2`,
    values: [
      key,
      actor.kind === "user" && !actor.instanceAdmin ? actor.id : null,
      actor.kind === "key" ? actor.projectId : null,
    ],
  });
  const [workflow, other] = rows;
  if (!workflow) throw notFound("workflow");
  if (other && workflow.id !== key) {
    const message = `Several projects have a workflow "${key}". Use its id.`;
    throw new RequestError(409, "ambiguous_slug", message);
  }
  const role = await authorize(actor, workflow.projectId, needed, "workflow");
  const { publishedName, ...found } = workflow;
  return role === "member" ? { ...found, name: publishedName ?? key } : found;
}
