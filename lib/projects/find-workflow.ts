import { notFound, RequestError } from "@/lib/core/errors";
import { isOpenTo } from "@/lib/core/groups";
import { embedOf, type Actor, type Role } from "@/lib/platform/access/actor";
import { authorize, isPossibleId } from "@/lib/platform/access/authorize";
import { mayActAsUser } from "@/lib/platform/access/ownership";
import { userOf } from "@/lib/platform/access/run-user";
import { sharedRead } from "@/lib/platform/db/together";
import { groupsOf, isKeptFrom } from "./open-to";
import { hasCapsColumn } from "./spending/reached-cap";

export interface FoundWorkflow {
  id: string;
  projectId: string;
  slug: string;
  /** The draft's, but for a member the one that was last published. */
  name: string;
  version: number | null;
  snapshotId: string | null;
  /** Its project has a spending cap. */
  hasCaps: boolean;
}

/**
 * Finds a workflow for an actor who holds the role, by id, or by slug if only one has it. For a member,
 * one that is kept to other groups does not exist, unless `knows` finds that they have met it before.
 */
export async function findWorkflow(
  actor: Actor,
  key: string,
  needed: Role,
  knows?: (workflowId: string) => Promise<boolean>,
): Promise<FoundWorkflow> {
  if (!isPossibleId(key)) throw notFound("workflow");
  const rows = await sharedRead<FoundWorkflow & { publishedName: string | null }>({
    name: "find-workflow",
    text: `SELECT w.id, w.project_id AS "projectId", w.slug, w.name, w.published_name AS "publishedName",
                  v.number AS version, v.snapshot_id AS "snapshotId", ${hasCapsColumn("w.project_id")}
           FROM workflows w
           LEFT JOIN versions v ON v.workflow_id = w.id AND v.number = w.published_version
           WHERE (w.id = $1 OR w.slug = $1)
             AND ($2::text IS NULL OR w.project_id IN (SELECT project_id FROM members WHERE user_id = $2))
             AND ($3::text IS NULL OR w.project_id = $3)
           ORDER BY w.id = $1 DESC
           LIMIT 2`,
    values: [
      key,
      actor.kind === "user" && !actor.instanceAdmin && !actor.embed ? actor.id : null,
      actor.kind === "key" ? actor.projectId : (embedOf(actor)?.projectId ?? null),
    ],
  });
  const [workflow, other] = rows;
  if (!workflow || isKeptFrom(actor, workflow.id)) throw notFound("workflow");
  if (other && workflow.id !== key) {
    const message = `Several projects have a workflow "${key}". Use its id.`;
    throw new RequestError(409, "ambiguous_slug", message);
  }
  const role = await authorize(actor, workflow.projectId, "member", "workflow");
  if (role === "member" && (await isClosed(actor, workflow)) && !(await knows?.(workflow.id)))
    throw notFound("workflow");
  if (needed !== "member") await authorize(actor, workflow.projectId, needed, "workflow");
  const { publishedName, ...found } = workflow;
  return role === "member" ? { ...found, name: publishedName ?? key } : found;
}

/** A key that acts as users is judged when it starts a run, by the user that it then names. */
async function isClosed(actor: Actor, workflow: FoundWorkflow): Promise<boolean> {
  const groups = mayActAsUser(actor) ? [] : await groupsOf(workflow);
  return groups.length > 0 && !isOpenTo(groups, await userOf(actor, workflow.projectId));
}
