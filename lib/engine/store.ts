// The `executions` row of a run: making it, and reading it back.
import { storableText, type JsonObject } from "@/lib/contract/json";
import type { Ending } from "@/lib/contract/node-context";
import type { Pin } from "@/lib/contract/run";
import { database } from "@/lib/db/client";
import { throughOutage } from "@/lib/db/outage";
import { turnInProgress, type NewTurn } from "@/lib/executions/engine";
import type { Run, RunContext } from "./run";
import { isTurnTaken, turnClauses, type Bind } from "./store-turn";

/** What is stored with a run, and not needed to run it. */
export interface Origin {
  pin: Pin;
  requestHash?: string | null;
  /** The files in its input. */
  fileIds?: string[];
  turn?: NewTurn;
  /** Its parent does not wait for it, and may end first. */
  detached?: boolean;
  /** No process has it yet: it is stored for whichever has room first. */
  queued?: boolean;
}

export interface RunRow {
  id: string;
  project_id: string;
  workflow_id: string;
  snapshot_id: string;
  root_id: string;
  trigger: string;
  context: RunContext;
  input: JsonObject;
  started_at: Date;
  deadline_at: Date;
  waited_ms: number;
  wakes: number;
}

export const RUN_COLUMNS = `id, project_id, workflow_id, snapshot_id, root_id, trigger, context, input, started_at,
  deadline_at, waited_ms, wakes`;

export async function query<Row extends object>(
  text: string,
  values: unknown[] = [],
  name?: string,
): Promise<Row[]> {
  const { pool } = database();
  return (await throughOutage(() => pool.query<Row>({ name, text, values }))).rows;
}

export function toRun(row: RunRow): Run {
  return {
    ...row.context,
    id: row.id,
    projectId: row.project_id,
    workflowId: row.workflow_id,
    snapshotId: row.snapshot_id,
    rootId: row.root_id,
    trigger: row.trigger,
    input: row.input,
    startedAt: row.started_at.getTime(),
    deadline: row.deadline_at.getTime(),
    waitedMs: row.waited_ms,
    wakes: row.wakes,
  };
}

/** Clauses that let the files reach the run, leaving out any that has just been deleted. */
function fileClauses(ids: string[], bind: Bind): string {
  return `kept AS (SELECT id FROM files WHERE id = ANY(${bind(ids)}) FOR KEY SHARE),
    reached AS (INSERT INTO run_files (execution_id, file_id) SELECT run.id, kept.id FROM run, kept)`;
}

/**
 * False if the id exists, or if the parent has ended. The parent's row is locked meanwhile, so a
 * child is either refused or seen by whoever is ending the parent: none is orphaned.
 */
export async function insertRun(
  run: Run,
  { pin, requestHash, fileIds = [], turn, detached = false, queued = false }: Origin,
  executorId: string,
): Promise<boolean> {
  const { user, ancestors, lineage, links, attachments, conversationId, isTest, budgets, vars } =
    run;
  const [parentId = null, parentStepId = null] = lineage.slice(-2);
  const replayOf = run.rehearsal?.kind === "replay" && !parentId ? run.rehearsal.of : null;
  const files = [...fileIds, ...attachments.map(({ id }) => id)];
  const insert = `INSERT INTO executions (id, project_id, workflow_id, workflow_name, version, snapshot_id, status,
       trigger, root_id, parent_id, parent_step_id, depth, user_kind, user_id, user_name, context, input,
       executor_id, started_at, deadline_at, request_hash, conversation_key, detached, key_id, replay_of)
     SELECT $1, $2, $3, $4, $5, $6, $25, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24
     WHERE $9::text IS NULL OR EXISTS (SELECT FROM executions WHERE id = $9 AND finished_at IS NULL FOR SHARE)
     ON CONFLICT (id) DO NOTHING RETURNING id`;
  const values: unknown[] = [
    ...[
      run.id,
      run.projectId,
      run.workflowId,
      storableText(pin.workflow_name),
      pin.version,
      run.snapshotId,
    ],
    ...[run.trigger, run.rootId, parentId, parentStepId, ancestors.length + 1],
    ...[user?.kind, user?.id, user?.name],
    JSON.stringify({
      user,
      ancestors,
      lineage,
      links,
      attachments,
      conversationId,
      isTest,
      budgets,
      vars,
      stubs: run.stubs,
      rehearsal: run.rehearsal,
      triggerDetails: run.triggerDetails,
      keyId: run.keyId,
    } satisfies RunContext),
    JSON.stringify(run.input),
    ...[
      queued ? null : executorId,
      new Date(run.startedAt),
      new Date(run.deadline),
      requestHash,
      turn?.key,
    ],
    ...[detached, run.keyId, replayOf, queued ? "queued" : "running"],
  ];
  const bind: Bind = (value) => `$${values.push(value)}`;
  const clauses = [
    ...(files.length > 0 ? [fileClauses(files, bind)] : []),
    ...(turn ? [turnClauses(run, turn, bind)] : []),
  ];
  if (clauses.length === 0) return (await query(insert, values, "insert-run")).length > 0;
  try {
    const text = `WITH run AS (${insert}), ${clauses.join(", ")} SELECT id FROM run`;
    return (await query(text, values)).length > 0;
  } catch (error) {
    throw isTurnTaken(error) ? turnInProgress() : error;
  }
}

/** Null while it is let go and once it has ended, unless `orEnded`. */
export async function loadRun(id: string, { orEnded = false } = {}): Promise<Run | null> {
  const [row] = await query<RunRow>(
    `SELECT ${RUN_COLUMNS} FROM executions WHERE id = $1 AND ($2 OR status = 'running')`,
    [id, orEnded],
  );
  return row ? toRun(row) : null;
}

/** Like `loadRun`, and notes that this process runs it now: given `from`, only if one of those did. */
export async function claimRun(
  id: string,
  executorId: string,
  from?: string[],
): Promise<Run | null> {
  const [row] = await query<RunRow>(
    `UPDATE executions SET executor_id = $2
     WHERE id = $1 AND status = 'running' AND ($3::text[] IS NULL OR executor_id = ANY($3))
     RETURNING ${RUN_COLUMNS}`,
    [id, executorId, from],
  );
  return row ? toRun(row) : null;
}

const ERASED: Ending = {
  status: "cancelled",
  output: null,
  error: { code: "cancelled", message: "The run was deleted.", node_id: null },
};

/** The endings of those of the runs that are over. One that is not stored counts as cancelled. */
export async function loadEndings(ids: string[]): Promise<Map<string, Ending>> {
  const rows = await query<Ending & { id: string; erased: boolean }>(
    `SELECT wanted.id, e.id IS NULL AS erased, e.status, e.output, e.error
     FROM unnest($1::text[]) wanted(id) LEFT JOIN executions e ON e.id = wanted.id
     WHERE e.id IS NULL OR e.finished_at IS NOT NULL`,
    [ids],
  );
  return new Map(rows.map(({ id, erased, ...ending }) => [id, erased ? ERASED : ending]));
}
