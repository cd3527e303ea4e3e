import type { Actor } from "@/lib/access/actor";
import { authorize, isPossibleId, type Role } from "@/lib/access/authorize";
import { notFound, RequestError, type Warning } from "@/lib/contract/errors";
import type { JsonObject } from "@/lib/contract/json";
import { database, prisma } from "@/lib/db/client";
import { loadSnapshot } from "@/lib/projects/snapshots";
import { engine } from "./engine";
import { isoTime, NO_USAGE, STEP_USAGE, SUMMARY_COLUMNS, summarySource } from "./summary";
import type {
  ChildView,
  ExecutionDetail,
  ExecutionView,
  SpanDetail,
  SpanView,
  StepView,
  UsageView,
} from "./views";

const TIMES = `${isoTime("started_at")} AS started_at, ${isoTime("finished_at")} AS finished_at`;
const SPAN_COLUMNS = `id, kind, name, status, child_id, ${TIMES}`;

/** An admin may open every run of the project, and anybody else their own. */
async function authorizeExecution(
  actor: Actor,
  id: string,
): Promise<{ role: Role; snapshotId: string }> {
  const select = { projectId: true, userKind: true, userId: true, snapshotId: true } as const;
  const row = isPossibleId(id) && (await prisma().execution.findUnique({ where: { id }, select }));
  if (!row) throw notFound("execution");
  const role = await authorize(actor, row.projectId, "member", "execution");
  const isOwn = actor.kind === "user" && row.userKind === "member" && row.userId === actor.id;
  if (role !== "admin" && !isOwn) throw notFound("execution");
  return { role, snapshotId: row.snapshotId };
}

async function authorizeDebugging(actor: Actor, id: string): Promise<{ snapshotId: string }> {
  const found = await authorizeExecution(actor, id);
  if (found.role !== "member") return found;
  throw new RequestError(403, "forbidden", "This needs the builder role in the project.");
}

/** For callers that have authorised already. */
export async function readExecution(id: string): Promise<ExecutionView> {
  const { rows } = await database().pool.query<
    Omit<ExecutionView, "warnings"> & { warnings: Warning[][] }
  >({
    name: "read-execution",
    text: `SELECT ${SUMMARY_COLUMNS}, e.input, e.output,
                  ARRAY(SELECT warnings FROM steps WHERE execution_id = e.id AND warnings::text <> '[]'
                        ORDER BY position) AS warnings
           FROM ${summarySource("executions")} WHERE e.id = $1`,
    values: [id],
  });
  const [row] = rows;
  if (!row) throw notFound("execution");
  return { ...row, warnings: row.warnings.flat() };
}

export async function getExecution(actor: Actor, id: string): Promise<ExecutionDetail> {
  const { role } = await authorizeExecution(actor, id);
  // The run first: if it reads as final, all of its steps and children are already there.
  const execution = await readExecution(id);
  const [steps, children, ancestors] = await Promise.all([
    role === "member" ? [] : readSteps(id),
    readChildren(id),
    execution.parent_id ? readAncestors(execution.parent_id) : [],
  ]);
  return { ...execution, steps, children, ancestors };
}

async function readSteps(id: string): Promise<StepView[]> {
  const { pool } = database();
  const [steps, spans, spent] = await Promise.all([
    pool.query<Omit<StepView, "spans" | "usage">>(
      `SELECT id, node_id, type, status, input, output, error, warnings, branch, attempts, ${TIMES}
       FROM steps WHERE execution_id = $1 ORDER BY position`,
      [id],
    ),
    pool.query<SpanView & { step_id: string }>(
      `SELECT step_id, ${SPAN_COLUMNS} FROM spans WHERE execution_id = $1 ORDER BY position`,
      [id],
    ),
    pool.query<{ id: string; usage: UsageView }>(STEP_USAGE, [id]),
  ]);
  const usage = new Map(spent.rows.map((row) => [row.id, row.usage]));
  const views = new Map<string, StepView>(
    steps.rows.map((step) => [
      step.id,
      { ...step, usage: usage.get(step.id) ?? NO_USAGE, spans: [] },
    ]),
  );
  for (const { step_id, ...span } of spans.rows) views.get(step_id)?.spans.push(span);
  return [...views.values()];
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

async function readAncestors(parentId: string): Promise<ExecutionDetail["ancestors"]> {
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

/** The spans of one step with their data: the transcript and the audit rows. */
export async function listSpans(actor: Actor, id: string, stepId: string): Promise<SpanDetail[]> {
  await authorizeDebugging(actor, id);
  const where = { id: stepId, executionId: id };
  if (!isPossibleId(stepId) || !(await prisma().step.count({ where }))) throw notFound("step");
  const { rows } = await database().pool.query<SpanDetail>(
    `SELECT ${SPAN_COLUMNS}, data FROM spans WHERE execution_id = $1 AND step_id = $2 ORDER BY position`,
    [id, stepId],
  );
  return rows;
}

/** The document that the run is pinned to. */
export async function getExecutionSnapshot(actor: Actor, id: string): Promise<JsonObject> {
  const { snapshotId } = await authorizeDebugging(actor, id);
  return (await loadSnapshot(snapshotId)).document;
}

export async function cancelExecution(actor: Actor, id: string): Promise<ExecutionView> {
  await authorizeExecution(actor, id);
  await engine().cancel(id, actor.name);
  return readExecution(id);
}
