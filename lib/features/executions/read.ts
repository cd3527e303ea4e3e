import { readArtifacts } from "@/lib/ai/agent/artifacts";
import { citationsOf, HAS_PASSAGES } from "@/lib/ai/knowledge/finding/found-passages";
import { notFound, RequestError, type Warning } from "@/lib/core/errors";
import type {
  Artifact,
  ChildView,
  ExecutionDetail,
  ExecutionView,
  SpanDetail,
  StepView,
} from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import { engine } from "@/lib/engine/handle";
import {
  SPAN_COLUMNS,
  SUMMARY_COLUMNS,
  summarySource,
  WARNINGS,
} from "@/lib/engine/records/summary";
import { isKeptKey, type Actor, type Role } from "@/lib/platform/access/actor";
import {
  authorize,
  isAtLeast,
  isPossibleId,
  keptToWorkflows,
} from "@/lib/platform/access/authorize";
import { maySeeValues, seesEveryShape } from "@/lib/platform/access/run-access";
import { database, prisma } from "@/lib/platform/db/client";
import { isoTime } from "@/lib/platform/db/iso-time";
import { sharedRead } from "@/lib/platform/db/together";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { readSteps } from "./read-steps";
import { withoutValues } from "./without-values";
import { wordedFor } from "./worded-for";

interface RunAccess {
  role: Role;
  snapshotId: string;
  seesValues: boolean;
  /** Every view of the run must pass through this. */
  shown<View>(view: View): View;
}

const ACCESS_COLUMNS = {
  ...{ projectId: true, snapshotId: true },
  ...{ userKind: true, userId: true, keyId: true, subject: true },
} as const;

/** Also lets a builder through to somebody else's run, which `shown` then strips of its values. */
export async function authorizeShape(
  actor: Actor,
  id: string,
  needed: "member" | "builder" = "member",
): Promise<RunAccess> {
  const row =
    isPossibleId(id) &&
    (await prisma().execution.findUnique({ where: { id }, select: ACCESS_COLUMNS }));
  if (!row) throw notFound("execution");
  const role = await authorize(actor, row.projectId, "member", "execution");
  const seesValues = maySeeValues(actor, role, row);
  if (!seesValues && !seesEveryShape(actor, role)) throw notFound("execution");
  if (!isAtLeast(role, needed)) {
    if (isKeptKey(actor)) throw keptToWorkflows();
    throw new RequestError(403, "forbidden", "This needs the builder role in the project.");
  }
  const shown = <View>(view: View): View => (seesValues ? view : withoutValues(view));
  return { role, snapshotId: row.snapshotId, seesValues, shown };
}

/** Lets through only those who may read the run's values. */
export async function authorizeExecution(
  actor: Actor,
  id: string,
  needed: "member" | "builder" = "member",
): Promise<RunAccess> {
  const access = await authorizeShape(actor, id, needed);
  if (access.seesValues) return access;
  const message = "This run is somebody else's. Only they and the project's admins may do this.";
  throw new RequestError(403, "values_withheld", message);
}

export function authorizeDebugging(actor: Actor, id: string): Promise<RunAccess> {
  return authorizeExecution(actor, id, "builder");
}

/** For callers that have authorised already. */
export async function readExecution(id: string): Promise<ExecutionView> {
  const rows = await sharedRead<
    Omit<ExecutionView, "warnings" | "citations"> & { warnings: Warning[][]; has_passages: boolean }
  >({
    name: "read-execution",
    text: `SELECT ${SUMMARY_COLUMNS}, e.input, e.output, ${WARNINGS}, ${HAS_PASSAGES}
           FROM ${summarySource("executions")} WHERE e.id = $1`,
    values: [id],
  });
  const [row] = rows;
  if (!row) throw notFound("execution");
  const { has_passages, ...run } = row;
  const citations = has_passages ? await citationsOf(id, run.output) : [];
  return { ...run, warnings: run.warnings.flat(), citations };
}

export async function getExecution(actor: Actor, id: string): Promise<ExecutionDetail> {
  const { role, shown } = await authorizeShape(actor, id);
  // The run first: if it reads as final, all of its steps and children are already there.
  const execution = await readExecution(id);
  const [steps, children, ancestors] = await Promise.all([
    role === "member" ? [] : readSteps(id),
    readChildren(id),
    execution.parent_id ? readAncestors(execution.parent_id) : [],
  ]);
  // A follow-up may have added a warning between the two reads.
  const warnings = role === "member" ? execution.warnings : steps.flatMap((step) => step.warnings);
  return shown(wordedFor(actor, role, { ...execution, warnings, steps, children, ancestors }));
}

async function readChildren(id: string): Promise<ChildView[]> {
  const { rows } = await database().pool.query<ChildView>(
    `SELECT e.id, workflow_id, workflow_name, version, parent_step_id AS step_id, e.status,
            ${isoTime("e.started_at")} AS started_at, ${isoTime("e.finished_at")} AS finished_at
     FROM executions e LEFT JOIN spans s ON s.execution_id = $1 AND s.child_id = e.id
     WHERE parent_id = $1 ORDER BY e.started_at, s.position, e.id`,
    [id],
  );
  return rows;
}

export async function readAncestors(parentId: string): Promise<ExecutionDetail["ancestors"]> {
  const { rows } = await database().pool.query<{ id: string; workflow_name: string }>(
    `WITH RECURSIVE line AS (
       SELECT id, workflow_name, parent_id, depth FROM executions WHERE id = $1
       UNION ALL
       SELECT e.id, e.workflow_name, e.parent_id, e.depth FROM executions e JOIN line ON e.id = line.parent_id
     ) SELECT id, workflow_name FROM line ORDER BY depth`,
    [parentId],
  );
  return rows;
}

export async function getStep(actor: Actor, id: string, stepId: string): Promise<StepView> {
  const { shown } = await authorizeShape(actor, id, "builder");
  const [step] = isPossibleId(stepId) ? await readSteps(id, stepId) : [];
  if (!step) throw notFound("step");
  return shown(step);
}

/** The spans of one step with their data: the transcript and the audit rows. `ids` keeps some of them. */
export async function listSpans(
  actor: Actor,
  id: string,
  stepId: string,
  ids?: string,
): Promise<SpanDetail[]> {
  const { shown } = await authorizeShape(actor, id, "builder");
  const where = { id: stepId, executionId: id };
  if (!isPossibleId(stepId) || !(await prisma().step.count({ where }))) throw notFound("step");
  const { rows } = await database().pool.query<SpanDetail>(
    `SELECT ${SPAN_COLUMNS}, data FROM spans WHERE execution_id = $1 AND step_id = $2
     AND ($3::text[] IS NULL OR id = ANY($3)) ORDER BY position`,
    [id, stepId, ids?.split(",").filter(isPossibleId) ?? null],
  );
  return shown(rows);
}

export async function listArtifacts(actor: Actor, id: string): Promise<Artifact[]> {
  await authorizeDebugging(actor, id);
  return readArtifacts(id);
}

/** The document that the run is pinned to. */
export async function getExecutionSnapshot(actor: Actor, id: string): Promise<JsonObject> {
  const { snapshotId } = await authorizeShape(actor, id, "builder");
  return (await loadSnapshot(snapshotId)).document;
}

export async function cancelExecution(actor: Actor, id: string): Promise<ExecutionView> {
  const { role } = await authorizeExecution(actor, id);
  await engine().cancel(id, actor.name);
  return wordedFor(actor, role, await readExecution(id));
}
