import { MAX_DEPTH } from "@/lib/core/run";
import type { Actor, Role } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { seesEveryShape, valueClaimsOf, type RunClaim } from "@/lib/platform/access/run-access";
import { database, prisma } from "@/lib/platform/db/client";

/** Puts a value among a statement's parameters, and gives its placeholder. */
export type Bind = (value: unknown) => string;

/** SQL that holds for some rows of `executions`. */
export type Condition = (bind: Bind) => string;

export interface Selection {
  conditions: Condition[];
  children: boolean;
  /** Empty for any status. */
  statuses: string[];
}

export async function select<Row extends object>(write: (bind: Bind) => string): Promise<Row[]> {
  const values: unknown[] = [];
  const text = write((value) => `$${values.push(value)}`);
  return (await database().pool.query<Row>(text, values)).rows;
}

export function equals(column: string, value: unknown): Condition {
  return (bind) => (value === null ? `${column} IS NULL` : `${column} = ${bind(value)}`);
}

export function allOf(conditions: Condition[], bind: Bind): string {
  return conditions.map((condition) => condition(bind)).join(" AND ");
}

/** `visible` are the project's runs whose values the actor may read, and `listed` those that they may know of. */
export async function visibleRuns(
  actor: Actor,
  projectId: string,
): Promise<{ role: Role; visible: Condition[]; listed: Condition[] }> {
  const role = await authorizeProject(actor, projectId, "member");
  const inProject = equals("project_id", projectId);
  return {
    role,
    visible: [inProject, runsSeenBy(actor, role)],
    listed: [inProject, runsListedFor(actor, role)],
  };
}

const COLUMNS: Record<keyof RunClaim, string> = {
  userKind: "user_kind",
  userId: "user_id",
  keyId: "key_id",
  subject: "subject",
};

export function runsListedFor(actor: Actor, role: Role): Condition {
  return seesEveryShape(actor, role) ? () => "true" : runsSeenBy(actor, role);
}

/** Those whose values the actor may read. */
export function runsSeenBy(actor: Actor, role: Role): Condition {
  const claims = valueClaimsOf(actor, role)?.map((claim) =>
    Object.entries(claim).map(([name, value]) => equals(COLUMNS[name as keyof RunClaim], value)),
  );
  return (bind) =>
    claims ? `(${claims.map((claim) => allOf(claim, bind)).join(" OR ")})` : "true";
}

/** Looked up ahead of the query, whose plan depends on how common that workflow's runs are. */
export async function workflowIdOf(projectId: string, idOrSlug: string): Promise<string> {
  const where = { projectId_slug: { projectId, slug: idOrSlug } };
  return (await prisma().workflow.findUnique({ where, select: { id: true } }))?.id ?? idOrSlug;
}

export function calledBy(workflowId: string): Condition {
  return (bind) =>
    `parent_id IN (SELECT caller.id FROM executions caller WHERE caller.workflow_id = ${bind(workflowId)})`;
}

/** Neither the run of a saved test or of an evaluation, nor below one. */
export function outsideTests(projectId: string): Condition {
  return (bind) => `NOT EXISTS (SELECT FROM executions test WHERE test.id = executions.root_id
    AND test.project_id = ${bind(projectId)} AND test.trigger IN ('test', 'evaluation'))`;
}

/** SQL: the run of this alias is neither that of an evaluation's case, nor below one. */
export function outsideEvaluations(run: string): string {
  return `${run}.trigger <> 'evaluation' AND (${run}.depth = 1 OR
    (SELECT root.trigger FROM executions root WHERE root.id = ${run}.root_id) <> 'evaluation')`;
}

const NEWEST_FIRST = "ORDER BY started_at DESC, id DESC";

/**
 * SQL for the newest runs of a selection. An index is in the order of time only within one depth
 * and one status, so each pair is read on its own and the pairs are merged.
 */
export function newestRuns(selection: Selection, limit: number, bind: Bind, columns = "*"): string {
  const shared = allOf(selection.conditions, bind);
  const depths = Array.from({ length: selection.children ? MAX_DEPTH : 1 }, (_, at) => at + 1);
  const statuses = selection.statuses.map((status) => `status = ${bind(status)}`);
  const newest = `${NEWEST_FIRST} LIMIT ${bind(limit)}`;
  const parts = depths.flatMap((depth) =>
    (statuses.length > 0 ? statuses : ["true"]).map(
      (status) =>
        `(SELECT ${columns} FROM executions WHERE ${shared} AND depth = ${depth} AND ${status} ${newest})`,
    ),
  );
  return `SELECT * FROM (${parts.join(" UNION ALL ")}) parts ${newest}`;
}
